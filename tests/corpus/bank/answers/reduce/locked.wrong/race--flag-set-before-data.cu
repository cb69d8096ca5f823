__global__ void total(const int *in, int *out, int *state, int n)
{
    __shared__ int box[32], ready[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x, x = i < n ? in[i] : 0, pair = threadIdx.x / 2;
    if (threadIdx.x % 2)
        ready[pair] = 0;
    __syncthreads();
    if (threadIdx.x % 2 == 0) {
        while (!atomicOr(&ready[pair], 0)) {
        }
        __threadfence_block();
        atomicAdd(out, x + box[pair]);
    } else {
        atomicOr(&ready[pair], 1);
        __threadfence_block();
        box[pair] = x;
    }
}
