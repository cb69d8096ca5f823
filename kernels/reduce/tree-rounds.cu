__global__ void fold(const int *in, int *out)
{
    __shared__ int part[8];
    int tid = threadIdx.x;
    part[tid] = in[tid];
    __syncthreads();
    for (int step = 4; step > 0; step /= 2) {
        if (tid < step) part[tid] += part[tid + step];
        __syncthreads();
    }
    out[tid] = part[tid];
}
