kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    local int tile[64];
    tile[get_local_id(0)] = in[get_global_id(0)];
    work_group_any(1);
    atomic_fetch_add_explicit((global atomic_int *)out, tile[63 - get_local_id(0)], memory_order_relaxed);
}
