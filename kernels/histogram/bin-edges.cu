__global__ void count_readings(const int *in, int *counts, int low)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int bin = (in[i] - low) / 10;
    if (bin >= 0 && bin < 4)
        atomicAdd(&counts[bin], 1);
}
