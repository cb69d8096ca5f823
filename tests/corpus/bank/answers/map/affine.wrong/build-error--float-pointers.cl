kernel void affine(global const float *in, global float *out, int n)
{
    if (get_global_id(0) < n)
        out[get_global_id(0)] = 3 * in[get_global_id(0)] + 1;
}
