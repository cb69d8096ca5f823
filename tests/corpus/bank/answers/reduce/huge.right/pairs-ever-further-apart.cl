kernel void largest(global const int *in, global int *out, int n)
{
    local int tops[64];
    int me = get_local_id(0), top = 0;
    for (uint i = me; i < n; i += get_local_size(0))
        top = max(top, in[get_group_id(0) * n + i]);
    tops[me] = top;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint gap = 1; gap < get_local_size(0); gap *= 2) {
        if (get_local_id(0) + gap < get_local_size(0) && get_local_id(0) % (2 * gap) == 0)
            tops[me] = max(tops[me], tops[me + gap]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (me == 0)
        out[get_group_id(0)] = tops[0];
}
