#include <iostream>
#include <vector>
#include <numeric>
using namespace std;

const int THREADS = 64;

__global__ void total(const float *in, float *out, int n)
{
    __shared__ float cache[THREADS];
    float mine = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        mine += in[i];
    cache[threadIdx.x] = mine;
    __syncthreads();
    int i = THREADS / 2;
    while (i != 0) {
        if (threadIdx.x < i)
            cache[threadIdx.x] += cache[threadIdx.x + i];
        __syncthreads();
        i /= 2;
    }
    if (threadIdx.x == 0)
        atomicAdd(out, cache[0]);
}

int main()
{
    vector<float> v(150);
    iota(v.begin(), v.end(), 0.f);
    float *in, *out;
    cudaMallocManaged(&in, v.size() * sizeof(float));
    cudaMallocManaged(&out, sizeof(float));
    copy(v.begin(), v.end(), in);
    *out = 0;
    total<<<3, THREADS>>>(in, out, v.size());
    cudaDeviceSynchronize();
    cout << *out << endl;
}
