void add_float(volatile global float *cell, float x)
{
    volatile global uint *bits = (volatile global uint *)cell;
    uint seen = *bits, guess;
    do {
        guess = seen;
        seen = atomic_cmpxchg(bits, guess, as_uint(as_float(guess) + x));
    } while (seen != guess);
}

kernel void add_to_buckets(global const float *in, global const int *bucket,
                           global float *total, int n)
{
    int i = get_global_id(0);
    if (i < n)
        add_float(&total[bucket[i]], in[i]);
}
