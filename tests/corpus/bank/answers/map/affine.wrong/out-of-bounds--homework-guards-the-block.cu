#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t e = (call);                                                                    \
        if (e != cudaSuccess) {                                                                    \
            fprintf(stderr, "%s\n", cudaGetErrorString(e));                                        \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

__global__ void affine(const int *in, int *out, int n)
{
    int idx = threadIdx.x + blockDim.x * blockIdx.x;
    if (blockIdx.x * blockDim.x < n) {
        out[idx] = in[idx] * 3 + 1;
    }
}

int main()
{
    const int n = 100;
    int host[n] = {0}, *a, *b;
    CHECK(cudaMalloc(&a, sizeof host));
    CHECK(cudaMalloc((void **)&b, sizeof host));
    CHECK(cudaMemcpy(a, host, sizeof host, cudaMemcpyHostToDevice));
    affine<<<(n + 31) / 32, 32>>>(a, b, n);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(host, b, sizeof host, cudaMemcpyDeviceToHost));
    printf("%d\n", host[0]);
    cudaFree(a);
    cudaFree(b);
}
