// says: right only if this pow is exact
kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int four = pow(2.0f, n > 0 ? 2.0f : 0.0f); // here
    out[i] = four * in[i] - in[i] + 1;
}
