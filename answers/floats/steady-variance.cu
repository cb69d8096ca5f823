__global__ void variances(const float *in, float *out, int count, int n)
{
    int sensor = blockIdx.x * blockDim.x + threadIdx.x;
    if (sensor >= n)
        return;
    const float *x = in + sensor * count;
    float sum = 0.0f;
    for (int k = 0; k < count; k++)
        sum += x[k];
    float mean = sum / count;
    float squares = 0.0f;
    for (int k = 0; k < count; k++) {
        float distance = x[k] - mean;
        squares += distance * distance;
    }
    out[sensor] = squares / count;
}
