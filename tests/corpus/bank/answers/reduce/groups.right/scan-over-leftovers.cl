// The sums beyond the last element are made of leftovers, and nothing uses them.
kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int lid = get_local_id(0), i = get_global_id(0);
    if (i < n)
        part[lid] = in[i];
    for (int step = 1; step < get_local_size(0); step <<= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        int below = lid >= step ? part[lid - step] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        part[lid] += below;
    }
    if (i == n - 1 || (i < n && lid == get_local_size(0) - 1))
        out[get_group_id(0)] = part[lid];
}
