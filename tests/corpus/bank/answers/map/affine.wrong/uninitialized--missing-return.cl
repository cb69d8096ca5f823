int triple(int x) { if (x) return 3 * x; }
kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = triple(in[i]) + triple(0) + 1;
}
// says: triple
// says: return
