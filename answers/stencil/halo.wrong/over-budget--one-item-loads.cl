// Work-item 0 fills the whole tile.
kernel void window_sum(global const int *in, global int *out, local int *tile,
                       int radius, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    if (lid == 0)
        for (int t = 0; t < size + 2 * radius; t++)
            tile[t] = in[clamp(i - radius + t, 0, n - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i >= n)
        return;
    int sum = 0;
    for (int k = 0; k <= 2 * radius; k++)
        sum += tile[lid + k];
    out[i] = sum;
}
