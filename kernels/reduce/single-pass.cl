// Every work-item must call this, and each gets the sum of all the values.
int sum_all(int value, local int *part)
{
    int lid = get_local_id(0);
    part[lid] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
        if (lid < step)
            part[lid] += part[lid + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    int sum = part[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    return sum;
}

kernel void reduce(global const int *in, global int *partials,
                   global atomic_int *done, global int *total, local int *part,
                   int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    int groups = get_num_groups(0);
    int sum = sum_all(i < n ? in[i] : 0, part);
    if (lid == 0)
        partials[get_group_id(0)] = sum;
    // Your code here.
}
