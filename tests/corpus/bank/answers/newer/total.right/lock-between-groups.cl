kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    const int sum = work_group_reduce_add(in[get_global_id(0)]);
    if (get_local_id(0) > 0)
        return;
    while (atomic_exchange_explicit(flag, 1, memory_order_acquire))
        ;
    out[0] += sum;
    atomic_store_explicit(flag, 0, memory_order_release);
}
