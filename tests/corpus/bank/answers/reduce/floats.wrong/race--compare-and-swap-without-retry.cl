kernel void total(global const float *in, global float *out, int n)
{
    if (get_global_id(0) >= n)
        return;
    float seen = *out;
    atomic_cmpxchg((global int *)out, as_int(seen), as_int(seen + in[get_global_id(0)])); // here
}
