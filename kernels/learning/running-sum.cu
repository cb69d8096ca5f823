__device__ float power(int k)
{
    return ldexpf(1.0f, k);
}

__global__ void running_sum(const int *in, float *out)
{
    int top = in[0];
    float sum = 0.0f;
    for (int k = 0; k < 4; k++) {
        int next = max(top, in[k]);
        sum = sum * power(top - next) + power(in[k] - next);
        top = next;
        out[k] = sum;
    }
}
