kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    if (get_local_id(0) < 32)
        atomic_fetch_add_explicit((global atomic_int *)out, work_group_reduce_add(in[get_global_id(0)]), memory_order_relaxed); // here
}
