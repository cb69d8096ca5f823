kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    local bool is_last;
    parts[get_global_id(0)] = in[get_global_id(0)];
    work_group_barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_linear_id() == 0)
        is_last = atomic_fetch_add(flag, 1) == get_num_groups(0) - 1;
    work_group_barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    int own = 0;
    for (int i = get_local_id(0); is_last && i < get_global_size(0); i += get_local_size(0))
        own += parts[i];
    const int sum = work_group_scan_inclusive_add(own);
    if (is_last && get_local_id(0) == get_enqueued_local_size(0) - 1)
        out[0] = sum;
}
