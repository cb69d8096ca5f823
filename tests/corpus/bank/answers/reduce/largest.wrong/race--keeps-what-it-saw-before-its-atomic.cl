kernel void largest(global const int *in, global int *out, int n)
{
    local int top;
    top = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int mine = get_global_id(0) < n ? in[get_global_id(0)] : 0, before = top;
    atomic_max(&top, mine);
    if (get_local_id(0) == 63)
        atomic_max(out, max(before, mine));
}
