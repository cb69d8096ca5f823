kernel void one(global const int *in, global int *out, int i) { out[i] = 3 * in[i] + 1; }
kernel void affine(global const int *in, global int *out, int n)
{
    if (get_global_id(0) < n)
        one(in, out, get_global_id(0));
}
