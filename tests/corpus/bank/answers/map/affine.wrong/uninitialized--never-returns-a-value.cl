int triple(int x) { x *= 3; }
kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = triple(in[i]) + 1;
}
