void add_float(volatile global float *cell, float x)
{
    volatile global uint *bits = (volatile global uint *)cell;
    // Other work-items can come between this read and this write.
    *bits = as_uint(as_float(*bits) + x);
}

kernel void add_to_buckets(global const float *in, global const int *bucket,
                           global float *total, int n)
{
    int i = get_global_id(0);
    if (i < n)
        add_float(&total[bucket[i]], in[i]);
}
