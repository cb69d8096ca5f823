kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    out[i] = 3 * in[i] + 1 + clamp(0, n, 0); // here
}
// says: lower bound above
