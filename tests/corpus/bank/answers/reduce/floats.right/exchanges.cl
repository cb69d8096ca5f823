kernel void total(global const float *in, global float *out, int n)
{
    float rest = get_global_id(0) < n ? in[get_global_id(0)] : 0;
    while ((rest = atomic_xchg(out, atomic_xchg(out, 0.0f) + rest)) != 0.0f)
        ;
}
