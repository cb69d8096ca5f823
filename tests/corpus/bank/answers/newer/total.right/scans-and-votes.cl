kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    const int x = in[get_global_id(0)], before = work_group_scan_exclusive_add(x);
    const int sum = work_group_broadcast(before + x, 63);
    const float top = work_group_reduce_max((float)x);
    const bool holds = work_group_all(x <= top) && work_group_any(x == top) &&
                       work_group_scan_inclusive_min(x) <= x;
    if (work_group_scan_exclusive_min(0u) == UINT_MAX)
        atomic_fetch_add_explicit((global atomic_int *)out, holds ? sum : 0, memory_order_relaxed);
}
