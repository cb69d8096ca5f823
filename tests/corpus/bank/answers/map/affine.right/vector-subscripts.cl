kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    int4 v = (int4)(0);
    if (i < n) {
        v[i % 4] = in[i];
        out[i] = (v * 3 + 1)[i % 4];
    }
}
