kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    const int sum = work_group_reduce_add(in[get_global_id(0)]);
    if (get_local_id(0) > 0)
        return;
    parts[get_group_id(0)] = sum;
    if (atomic_fetch_add_explicit(flag, 1, memory_order_release) < get_num_groups(0) - 1)
        return;
    for (int g = 0; g < get_num_groups(0); g++)
        out[0] += parts[g];
}
