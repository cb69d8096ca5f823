kernel void keep(global const int *in, global int *out, global int *count, int n)
{
    local int kept, base;
    int i = get_global_id(0), slot;
    bool keeps = i < n && in[i] > 0;
    if (get_local_id(0) == 0)
        kept = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (keeps)
        slot = atomic_inc(&kept);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        base = atomic_add(count, kept);
    barrier(CLK_LOCAL_MEM_FENCE);
    slot += base;
    if (keeps)
        out[slot] = in[i];
}
