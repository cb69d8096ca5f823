kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    atomic_fetch_add_explicit((global atomic_int *)out, in[get_global_id(0)], memory_order_relaxed,
                              memory_scope_work_group);
}
// says: scope of the whole device
