__global__ void total(const int *in, int *out, int *state, int n)
{
    __shared__ bool last;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&state[blockIdx.x], in[i]);
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        last = atomicAdd(&state[7], 1) == gridDim.x - 1;
        __threadfence();
    }
    if (last && threadIdx.x < gridDim.x)
        atomicAdd(out, state[threadIdx.x]);
}
