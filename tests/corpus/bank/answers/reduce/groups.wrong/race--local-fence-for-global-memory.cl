kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < n)
        atomic_add(out + get_group_id(0), in[get_global_id(0)]);
}
// says: needs CLK_GLOBAL_MEM_FENCE
