kernel void affine(global const int *in, global int *out, int n)
{
    local int x;
    int i = get_global_id(0);
    if (i < n) {
        x = in[i];
        out[i] = 3 * x + 1;
    }
}
