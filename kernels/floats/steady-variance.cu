__global__ void variances(const float *in, float *out, int count, int n)
{
    int sensor = blockIdx.x * blockDim.x + threadIdx.x;
    if (sensor >= n)
        return;
    const float *x = in + sensor * count;
    float sum = 0.0f, squares = 0.0f;
    for (int k = 0; k < count; k++) {
        sum += x[k];
        squares += x[k] * x[k];
    }
    float mean = sum / count;
    out[sensor] = squares / count - mean * mean;
}
