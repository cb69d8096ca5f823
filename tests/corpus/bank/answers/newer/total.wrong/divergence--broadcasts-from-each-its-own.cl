kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    atomic_fetch_add_explicit((global atomic_int *)out, work_group_broadcast(in[get_global_id(0)], get_local_id(0)), memory_order_relaxed);
}
// says: other arguments
