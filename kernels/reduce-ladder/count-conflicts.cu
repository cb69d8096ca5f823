__global__ void read_pairs(int *out, int step)
{
    __shared__ int part[1024];
    int t = threadIdx.x;
    for (int i = t; i < 1024; i += 32)
        part[i] = i;
    __syncthreads();
    out[t] = part[2 * step * t];
}
