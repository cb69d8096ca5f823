kernel void total(global const float *in, global float *out, int n)
{
    if (get_global_id(0) >= n)
        return;
    float sum;
    int seen;
    do {
        sum = *out + in[get_global_id(0)];
        seen = as_int(*out);
    } while (atomic_cmpxchg((global int *)out, seen, as_int(sum)) != seen);
}
