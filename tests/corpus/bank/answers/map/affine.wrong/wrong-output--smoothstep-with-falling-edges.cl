kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    out[i] = 3 * in[i] + 1 + (int)smoothstep(2.0f, 1.0f, 2.0f + n); // here
}
