// Each work-item counts a stretch of its own, and one clears and merges for the group.
kernel void histogram(global const uchar *in, global int *counts, local int *mine,
                      int bins, int n)
{
    bool leader = get_local_id(0) == 0;
    for (int bin = 0; leader && bin < bins; bin++)
        mine[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int share = (n - 1) / get_global_size(0) + 1, first = get_global_id(0) * share;
    for (int i = first; i < min(first + share, n); i++)
        atomic_add(&mine[in[i]], 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int bin = 0; leader && bin < bins; bin++)
        if (mine[bin] > 0)
            atomic_add(&counts[bin], mine[bin]);
}
