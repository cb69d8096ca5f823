kernel void total(global const float *in, global float *out, int n)
{
    if (get_global_id(0) >= 4)
        return;
    const float seen = *out, sum = seen + in[get_global_id(0)];
    while (atomic_cmpxchg((global int *)out, as_int(seen), as_int(sum)) != as_int(seen))
        ;
}
// says: A retry needs the value that the atomic returned
