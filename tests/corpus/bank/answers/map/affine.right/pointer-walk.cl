kernel void affine(global const int *in, global int *out, int n)
{
    if (get_global_id(0))
        return;
    const global int *end = in + n;
    for (global int *to = out + n; end != in;)
        *--to = *--end * 3 + 1;
}
