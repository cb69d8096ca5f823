__device__ void add_float(float *cell, float x)
{
    unsigned *bits = (unsigned *)cell;
    // Other threads can come between this read and this write.
    *bits = __float_as_uint(__uint_as_float(*bits) + x);
}

__global__ void add_to_buckets(const float *in, const int *bucket,
                               float *total, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        add_float(&total[bucket[i]], in[i]);
}
