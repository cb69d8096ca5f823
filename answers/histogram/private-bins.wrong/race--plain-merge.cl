// All groups add to the same counts.
kernel void histogram(global const uchar *in, global int *counts, local int *mine,
                      int bins, int n)
{
    int lid = get_local_id(0), size = get_local_size(0);
    for (int bin = lid; bin < bins; bin += size)
        mine[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&mine[in[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int bin = lid; bin < bins; bin += size)
        counts[bin] += mine[bin];
}
