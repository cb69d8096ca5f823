// All 32 threads must call this. Each gets the sum of their values.
__device__ float group_sum(float value, float *part)
{
    int tid = threadIdx.x;
    part[tid] = value;
    __syncthreads();
    for (int step = 16; step > 0; step /= 2) {
        if (tid < step)
            part[tid] = part[tid] + part[tid + step];
        __syncthreads();
    }
    float result = part[0];
    __syncthreads(); // Everyone has read the result before part is used again.
    return result;
}

// All 32 threads must call this. Each gets the largest of their values.
__device__ float group_max(float value, float *part)
{
    int tid = threadIdx.x;
    part[tid] = value;
    __syncthreads();
    for (int step = 16; step > 0; step /= 2) {
        if (tid < step)
            part[tid] = fmaxf(part[tid], part[tid + step]);
        __syncthreads();
    }
    float result = part[0];
    __syncthreads(); // Everyone has read the result before part is used again.
    return result;
}

__global__ void softmax(const float *in, float *out, int width)
{
    __shared__ float part[32];
    int tid = threadIdx.x;
    int start = blockIdx.x * width;
    float top = -INFINITY;
    for (int x = tid; x < width; x += 32)
        top = fmaxf(top, in[start + x]);
    top = group_max(top, part);
    float sum = 0.0f;
    for (int x = tid; x < width; x += 32)
        sum += expf(in[start + x] - top);
    sum = group_sum(sum, part);
    for (int x = tid; x < width; x += 32)
        out[start + x] = expf(in[start + x] - top) / sum;
}
