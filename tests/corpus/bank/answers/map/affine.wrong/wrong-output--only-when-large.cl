kernel void affine(global const int *in, global int *out, int n)
{
    ushort i = get_global_id(0) % 4096;
    if (get_global_id(0) < n)
        out[get_global_id(0)] = 3 * in[i] + 1;
}
