kernel void total(global const float *in, global float *out, int n)
{
    if (get_local_id(0) > 0)
        return;
    float sum = 0;
    for (int i = get_global_id(0); i < min(n, (int)get_global_id(0) + 64); i++)
        sum += in[i];
    float seen = *out;
    atomic_cmpxchg((global int *)out, as_int(seen), as_int(seen + sum)); // here
}
