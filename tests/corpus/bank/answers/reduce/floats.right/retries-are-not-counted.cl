kernel void total(global const float *in, global float *out, int n)
{
    if (get_global_id(0) >= n)
        return;
    volatile global int *bits = (volatile global int *)out;
    int seen;
    do
        seen = *bits;
    while (atomic_cmpxchg(bits, seen, as_int(as_float(seen) + in[get_global_id(0)])) != seen);
}
