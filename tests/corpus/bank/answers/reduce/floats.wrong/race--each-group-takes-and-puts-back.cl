kernel void total(global const float *in, global float *out, int n)
{
    if (get_local_id(0) > 0)
        return;
    float sum = 0;
    for (int i = get_global_id(0); i < min(n, (int)get_global_id(0) + 64); i++)
        sum += in[i];
    atomic_xchg(out, as_float(atomic_or((global int *)out, 0)) + sum);
}
