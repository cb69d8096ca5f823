__global__ void horner(const float *in, const float *lead, float *out, int degree)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = in[i];
    float y = lead[i];
    for (int k = 0; k < degree; k++)
        y = y * x + 1.0f;
    out[i] = y;
}
