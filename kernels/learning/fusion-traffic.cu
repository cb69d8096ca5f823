__global__ void scale(const float *x, float *y)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    y[i] = 0.5f * x[i];
}

__global__ void add(float *y, const float *bias)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    y[i] += bias[i];
}

__global__ void relu(float *y)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    y[i] = fmaxf(y[i], 0.0f);
}
