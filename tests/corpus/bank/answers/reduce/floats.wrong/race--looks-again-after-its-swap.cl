kernel void total(global const float *in, global float *out, int n)
{
    if (get_global_id(0) >= n)
        return;
    global int *bits = (global int *)out;
    int seen, sum;
    do {
        seen = *bits;
        sum = as_int(as_float(seen) + in[get_global_id(0)]);
        atomic_cmpxchg(bits, seen, sum); // here
    } while (*bits != sum);
}
