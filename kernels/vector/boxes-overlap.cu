__global__ void overlaps(const int3 *low, const int3 *high, int *out,
                         int3 view_low, int3 view_high, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    // TODO: 1 if box i and the view share a point.
    out[i] = 0;
}
