__device__ bool all_at_most(int3 a, int3 b)
{
    return a.x < b.x && a.y < b.y && a.z < b.z;
}

__global__ void overlaps(const int3 *low, const int3 *high, int *out,
                         int3 view_low, int3 view_high, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    out[i] = all_at_most(low[i], view_high) && all_at_most(view_low, high[i]);
}
