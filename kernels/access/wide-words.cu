__global__ void wide(long *out, int stride)
{
    __shared__ long s[512];
    int t = threadIdx.x;
    for (int j = t; j < 512; j += 32)
        s[j] = j;
    __syncthreads();
    out[t] = s[t * stride];
}
