kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n / 32 * 32)
        out[i] = 3 * in[i] + 1;
}
// says: wrong in 4 of 100 elements (4%)
// says: out[96] was never written
// says: last work-group
