// A file as it is handed in, with a main. Its names clash with headers that it does not include.
#include "cuda_runtime.h"
#include "device_launch_parameters.h"
#include <chrono>
#include <cuda.h>
#include <iostream>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>
#include <vector>

using namespace std;

#define N 128
#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t error = (call);                                                                \
        if (error != cudaSuccess) {                                                                \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error));         \
            exit(EXIT_FAILURE);                                                                    \
        }                                                                                          \
    } while (0)

__device__ const int iota = 2;

template <typename T, int BLOCK> __global__ void k(const T *in, T *out, int n)
{
    for (int i = blockIdx.x * BLOCK + threadIdx.x; i < n; i += gridDim.x * BLOCK)
        out[i] = iota * in[i];
}

int main()
{
    vector<int> in(N, 21), out(N);
    int *device_in, *device_out;
    cudaDeviceProp card;
    CHECK(cudaGetDeviceProperties(&card, 0));
    CHECK(cudaMalloc(&device_in, N * sizeof(int)));
    CHECK(cudaMalloc((void **)&device_out, N * sizeof(int)));
    CHECK(cudaMemcpy(device_in, in.data(), N * sizeof(int), cudaMemcpyHostToDevice));
    cudaEvent_t event;
    cudaEventCreate(&event);
    cudaEventRecord(event, 0);
    const auto start = chrono::steady_clock::now();
    k<int, 64><<<dim3((N + 63) / 64), 64>>>(device_in, device_out, N);
    k<float, 64><<<1, 64, 0, 0>>>(nullptr, nullptr, 0);
    CHECK(cudaDeviceSynchronize());
    const chrono::duration<double> time = chrono::steady_clock::now() - start;
    CHECK(cudaMemcpy(out.data(), device_out, N * sizeof(int), cudaMemcpyDeviceToHost));
    cout << card.name << ": " << max(out[0], 0) << " in " << sqrt(time.count()) << endl;
    cudaFree(device_in);
    return cudaFree(device_out) != cudaSuccess;
}
