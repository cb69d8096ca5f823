kernel void total(global const float *in, global float *out, int n)
{
    if (get_global_id(0) >= n)
        return;
    int seen = as_int(*out), was;
    const float sum = as_float(seen) + in[get_global_id(0)];
    while ((was = atomic_cmpxchg((global int *)out, seen, as_int(sum))) != seen)
        seen = was;
}
