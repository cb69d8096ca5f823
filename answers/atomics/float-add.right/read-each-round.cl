// Reads the cell afresh for each attempt.
void add_float(volatile global float *cell, float x)
{
    float old;
    do
        old = *cell;
    while (atomic_cmpxchg((volatile global int *)cell, as_int(old),
                          as_int(old + x)) != as_int(old));
}

kernel void add_to_buckets(global const float *in, global const int *bucket,
                           global float *total, int n)
{
    int i = get_global_id(0);
    if (i < n)
        add_float(&total[bucket[i]], in[i]);
}
