int times(int x, int k) { return k ? x + times(x, k - 1) : 1; } // here
kernel void affine(global const int *in, global int *out, int n)
{
    if (get_global_id(0) < n)
        out[get_global_id(0)] = times(in[get_global_id(0)], 3);
}
// says: recursive
