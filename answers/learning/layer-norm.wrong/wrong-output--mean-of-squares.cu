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

__global__ void layer_norm(const float *in, const float *gain, const float *bias, float *out,
                           int width)
{
    __shared__ float part[32];
    int tid = threadIdx.x;
    int start = blockIdx.x * width;
    float sum = 0.0f;
    for (int x = tid; x < width; x += 32)
        sum += in[start + x];
    float mean = group_sum(sum, part) / width;
    float squares = 0.0f;
    for (int x = tid; x < width; x += 32) {
        float distance = in[start + x];
        squares += distance * distance;
    }
    float scale = rsqrtf(group_sum(squares, part) / width - mean * mean + 0.00001f);
    for (int x = tid; x < width; x += 32)
        out[start + x] = (in[start + x] - mean) * scale * gain[x] + bias[x];
}
