// Where CUDA's rules differ from OpenCL's.
#include <cassert>

__device__ int lock, total, arrived, parts[2], message;
__device__ volatile int is_sent;

__global__ void k(const int *in, int *out, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const float huge = 1e20f * n;
    assert((int)huge == INT_MAX && (unsigned)-huge == 0 && (int)(huge * huge * 0) == 0);
    volatile int shifted[] = {1 << (n / 4), -8 >> n};
    assert(shifted[0] == 0 && shifted[1] == -1);
    assert((int)(3.0f * (i + 1) / (i + 1)) == 3 && (int)sqrtf(i * i) == i);

    // Lanes of one warp can take turns at a lock.
    if (threadIdx.x < 3) {
        while (atomicCAS(&lock, 0, 1) != 0) {
        }
        __threadfence();
        total++;
        __threadfence();
        atomicExch(&lock, 0);
    }

    // The last block to arrive sees what the others wrote.
    if (threadIdx.x == 0) {
        parts[blockIdx.x] = 5;
        __threadfence();
        if (atomicAdd(&arrived, 1) == gridDim.x - 1)
            assert(parts[0] + parts[1] == 10);
    }

    if (i == 0) {
        message = 7;
        __threadfence();
        is_sent = 1;
    } else if (i == 33) {
        while (!is_sent) {
        }
        __threadfence();
        assert(message == 7);
    }
    out[i] = 2 * in[i];
}
