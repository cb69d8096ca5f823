kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    const int sum = work_group_reduce_add(in[get_global_id(0)]);
    if (get_local_id(0) == 0)
        atomic_fetch_add_explicit((global atomic_int *)out, sum, memory_order_relaxed);
}
