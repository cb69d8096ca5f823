// The sum of two bit patterns is not the pattern of the sum.
void add_float(volatile global float *cell, float x)
{
    atomic_add((volatile global uint *)cell, as_uint(x));
}

kernel void add_to_buckets(global const float *in, global const int *bucket,
                           global float *total, int n)
{
    int i = get_global_id(0);
    if (i < n)
        add_float(&total[bucket[i]], in[i]);
}
