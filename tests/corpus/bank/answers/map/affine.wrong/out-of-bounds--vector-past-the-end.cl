kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i * 8 < n)
        vstore8(vload8(i, in) * 3 + 1, i, out); // here
}
