// Pairs neighbours, and skips partners that lie beyond the end.
kernel void group_max(global const int *in, global int *out, local int *part, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0);
    int size = get_local_size(0);
    if (i < n)
        part[lid] = in[i];
    for (int step = 1; step < size; step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid % (2 * step) == 0 && i + step < n)
            part[lid] = max(part[lid], part[lid + step]);
    }
    if (lid == 0)
        out[get_group_id(0)] = part[0];
}
