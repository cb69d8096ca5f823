kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    local int total;
    if (get_local_id(0) == 0)
        total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < n)
        total += in[get_global_id(0)]; // here
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_group_id(0)] = total;
}
// says: use an atomic
