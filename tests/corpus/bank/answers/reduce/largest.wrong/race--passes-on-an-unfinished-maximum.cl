kernel void largest(global const int *in, global int *out, int n)
{
    local int top[2];
    top[0] = top[1] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < n)
        atomic_max(&top[0], in[get_global_id(0)]);
    if (get_local_id(0) == 63)
        atomic_max(&top[1], top[0]);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_max(out, top[1]);
}
