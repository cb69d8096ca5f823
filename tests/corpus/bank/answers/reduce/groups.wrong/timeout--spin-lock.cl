kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    local int lock, total;
    lock = total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    while (atomic_cmpxchg(&lock, 0, 1))
        ;
    total += get_global_id(0) < n ? in[get_global_id(0)] : 0;
    atomic_xchg(&lock, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_group_id(0)] = total;
}
