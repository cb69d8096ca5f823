kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    int4 v = (int4)(1);
    v[i * 1000] = 1; // here
    if (i < n)
        out[i] = 3 * in[i] + v.x;
}
