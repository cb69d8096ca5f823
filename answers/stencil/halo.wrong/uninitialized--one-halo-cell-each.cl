// A group smaller than the radius leaves part of the halo unloaded.
kernel void window_sum(global const int *in, global int *out, local int *tile,
                       int radius, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    tile[radius + lid] = in[min(i, n - 1)];
    if (lid < radius) {
        tile[lid] = in[clamp(i - radius, 0, n - 1)];
        tile[radius + size + lid] = in[min(i + size, n - 1)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i >= n)
        return;
    int sum = 0;
    for (int k = 0; k <= 2 * radius; k++)
        sum += tile[lid + k];
    out[i] = sum;
}
