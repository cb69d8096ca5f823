// Takes the total out, and puts it back with whatever turned up meanwhile.
void add_float(volatile global float *cell, float x)
{
    while (x != 0.0f)
        x = atomic_xchg(cell, atomic_xchg(cell, 0.0f) + x);
}

kernel void add_to_buckets(global const float *in, global const int *bucket,
                           global float *total, int n)
{
    int i = get_global_id(0);
    if (i < n)
        add_float(&total[bucket[i]], in[i]);
}
