__global__ void split_points(const int *xyz, int *x, int *y, int *z, int n)
{
    __shared__ int s[192];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int t = threadIdx.x;
    int first = blockIdx.x * 192;
    for (int j = t; j < 192 && first + j < 3 * n; j += 64)
        s[j] = xyz[first + j];
    if (i < n) {
        x[i] = s[3 * t];
        y[i] = s[3 * t + 1];
        z[i] = s[3 * t + 2];
    }
}
