// Avoids local atomics by letting one work-item count for its group.
kernel void histogram(global const uchar *in, global int *counts, local int *mine,
                      int bins, int n)
{
    if (get_local_id(0) > 0)
        return;
    for (int bin = 0; bin < bins; bin++)
        mine[bin] = 0;
    for (int i = get_group_id(0); i < n; i += get_num_groups(0))
        mine[in[i]]++;
    for (int bin = 0; bin < bins; bin++)
        atomic_add(&counts[bin], mine[bin]);
}
