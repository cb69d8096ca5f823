__global__ void keep(const int *in, int *out, int *count, int n)
{
    __shared__ int slots[48];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    slots[threadIdx.x] = 0;
    __syncthreads();
    if (i < n && in[i] > 0) {
        int k = in[i] % 48;
        while (slots[k] != 0)
            k = (k + 1) % 48;
        slots[k] = in[i];
    }
    __syncthreads();
    if (slots[threadIdx.x])
        out[atomicAdd(count, 1)] = slots[threadIdx.x];
}
