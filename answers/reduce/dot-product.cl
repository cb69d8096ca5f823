// Every work-item of the group must call this.
float group_sum(float value, local float *part)
{
    int lid = get_local_id(0);
    part[lid] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
        if (lid < step)
            part[lid] += part[lid + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return part[0];
}

kernel void dot_groups(global const float *a, global const float *b,
                       global float *partial, local float *part, int n)
{
    float sum = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        sum += a[i] * b[i];
    sum = group_sum(sum, part);
    if (get_local_id(0) == 0)
        partial[get_group_id(0)] = sum;
}

kernel void add_partials(global const float *partial, global float *result,
                         local float *part, int groups)
{
    float sum = 0;
    for (int g = get_local_id(0); g < groups; g += get_local_size(0))
        sum += partial[g];
    sum = group_sum(sum, part);
    if (get_local_id(0) == 0)
        *result = sum;
}
