__global__ void dot_groups(const float *a, const float *b, float *partial,
                           int n)
{
    extern __shared__ float part[];
    // Leave this block's share of the sum in partial.
}

__global__ void add_partials(const float *partial, float *result, int blocks)
{
    extern __shared__ float part[];
    // Leave the sum of partial in result[0].
}
