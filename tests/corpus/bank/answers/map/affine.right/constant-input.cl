kernel void affine(constant int *in, global int *out, int n)
{
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        out[i] = (in[i] << 1) + in[i] + 1;
}
