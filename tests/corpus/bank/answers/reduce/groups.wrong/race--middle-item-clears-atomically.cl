kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    local int total;
    if (get_local_id(0) == 0)
        atomic_xchg(&total, 0);
    if (get_global_id(0) < n)
        atomic_add(&total, in[get_global_id(0)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_group_id(0)] = total;
}
