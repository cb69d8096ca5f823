// Another order: a chunk for each work-item, from its end, with fma, and no tree.
kernel void dot_groups(global const float *a, global const float *b,
                       global float *partial, local float *part, int n)
{
    int chunk = (n + get_global_size(0) - 1) / get_global_size(0);
    int first = get_global_id(0) * chunk;
    float sum = 0;
    for (int i = min(first + chunk, n) - 1; i >= first; i--)
        sum = fma(a[i], b[i], sum);
    part[get_local_id(0)] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        for (int k = 1; k < get_local_size(0); k++)
            sum += part[k];
        partial[get_group_id(0)] = sum;
    }
}

kernel void add_partials(global const float *partial, global float *result,
                         local float *part, int groups)
{
    if (get_local_id(0) == 0) {
        float sum = 0;
        for (int g = groups - 1; g >= 0; g--)
            sum += partial[g];
        *result = sum;
    }
}
