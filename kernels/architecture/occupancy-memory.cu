#define CELLS 8192

__global__ void look_up(const float *values, const int *keys, float *out)
{
    __shared__ float table[CELLS];
    for (int k = threadIdx.x; k < CELLS; k += blockDim.x)
        table[k] = values[k];
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = table[keys[i]];
}
