__device__ void add_float(float *cell, float x)
{
    unsigned *bits = (unsigned *)cell;
    unsigned seen = *bits, guess;
    do {
        guess = seen;
        float sum = (float)guess + x;
        seen = atomicCAS(bits, guess, __float_as_uint(sum));
    } while (seen != guess);
}

__global__ void add_to_buckets(const float *in, const int *bucket,
                               float *total, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        add_float(&total[bucket[i]], in[i]);
}
