kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    if (get_local_id(0) == 0)
        atomic_xchg(out + get_group_id(0), 0);
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_global_id(0) < n)
        atom_add(out + get_group_id(0), in[get_global_id(0)]);
}
