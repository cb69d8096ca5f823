kernel void affine(global const long *in, global long *out, int n)
{
    if (get_global_id(0) < n)
        out[get_global_id(0)] = 3 * in[get_global_id(0)] + 1;
}
