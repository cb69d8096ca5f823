// The products are shared among the groups, but not within them.
kernel void dot_groups(global const float *a, global const float *b,
                       global float *partial, local float *part, int n)
{
    if (get_local_id(0) > 0)
        return;
    float sum = 0;
    for (int i = get_group_id(0); i < n; i += get_num_groups(0))
        sum += a[i] * b[i];
    partial[get_group_id(0)] = sum;
}

kernel void add_partials(global const float *partial, global float *result,
                         local float *part, int groups)
{
    if (get_local_id(0) > 0)
        return;
    float sum = 0;
    for (int g = 0; g < groups; g++)
        sum += partial[g];
    result[0] = sum;
}
