// When another work-item comes between, the addition is dropped.
void add_float(volatile global float *cell, float x)
{
    volatile global uint *bits = (volatile global uint *)cell;
    uint guess = *bits;
    atomic_cmpxchg(bits, guess, as_uint(as_float(guess) + x));
}

kernel void add_to_buckets(global const float *in, global const int *bucket,
                           global float *total, int n)
{
    int i = get_global_id(0);
    if (i < n)
        add_float(&total[bucket[i]], in[i]);
}
