// Stages the values in local memory, where each work-item looks for its own bins.
kernel void histogram(global const uchar *in, global int *counts, local int *mine,
                      int bins, int n)
{
    int lid = get_local_id(0), size = get_local_size(0);
    local uchar staged[64];
    for (int bin = lid; bin < bins; bin += size)
        mine[bin] = 0;
    for (int first = get_group_id(0) * 64; first < n; first += get_num_groups(0) * 64) {
        int length = min(64, n - first);
        for (int k = lid; k < length; k += size)
            staged[k] = in[first + k];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < length; k++)
            if (staged[k] % size == lid)
                mine[staged[k]]++;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int bin = lid; bin < bins; bin += size)
        if (mine[bin] > 0)
            atomic_add(&counts[bin], mine[bin]);
}
