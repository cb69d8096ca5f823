kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    const int sum = work_group_reduce_add(in[get_global_id(0)]);
    if (get_local_id(0) > 0)
        return;
    const int ticket = atomic_fetch_add(flag, 1);
    parts[get_group_id(0)] = sum;
    for (int g = 0; ticket == get_num_groups(0) - 1 && g < get_num_groups(0); g++)
        out[0] += parts[g];
}
