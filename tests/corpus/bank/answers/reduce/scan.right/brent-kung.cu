__global__ void scan(const int *in, int *out, int n)
{
    __shared__ int XY[128];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    XY[threadIdx.x] = i < n ? in[i] : 0;
    for (unsigned stride = 1; stride < 128; stride *= 2) {
        __syncthreads();
        unsigned k = (threadIdx.x + 1) * 2 * stride - 1;
        if (k < 128)
            XY[k] += XY[k - stride];
    }
    for (unsigned stride = 32; stride > 0; stride /= 2) {
        __syncthreads();
        unsigned k = (threadIdx.x + 1) * 2 * stride - 1;
        if (k + stride < 128)
            XY[k + stride] += XY[k];
    }
    __syncthreads();
    if (i < n)
        out[i] = XY[threadIdx.x];
}
