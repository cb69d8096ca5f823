// The spare work-items neither load nor reach the barrier.
kernel void window_sum(global const int *in, global int *out, local int *tile,
                       int radius, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int lid = get_local_id(0), size = get_local_size(0);
    int first = i - lid - radius; // where tile[0] comes from
    for (int t = lid; t < size + 2 * radius; t += size)
        tile[t] = in[clamp(first + t, 0, n - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);
    int sum = 0;
    for (int k = 0; k <= 2 * radius; k++)
        sum += tile[lid + k];
    out[i] = sum;
}
