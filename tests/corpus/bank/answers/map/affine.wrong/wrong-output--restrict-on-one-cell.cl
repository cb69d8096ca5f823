void triple(const int *restrict from, int *restrict to) { *to = 3 * *from; } // here
kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    int x = in[i];
    triple(&x, &x);
    out[i] = x + 1;
}
// says: which is `restrict`
