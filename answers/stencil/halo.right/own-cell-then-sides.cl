// Loads its own cell, then both sides of the halo in a loop.
kernel void window_sum(global const int *in, global int *out, local int *tile,
                       int radius, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    int first = i - lid;
    tile[radius + lid] = in[min(i, n - 1)];
    for (int k = lid; k < radius; k += size) {
        tile[k] = in[max(first - radius + k, 0)];
        tile[radius + size + k] = in[min(first + size + k, n - 1)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i >= n)
        return;
    int sum = 0;
    for (int k = 0; k <= 2 * radius; k++)
        sum += tile[lid + k];
    out[i] = sum;
}
