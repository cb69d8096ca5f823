kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_local_id(0);
    out[i] = 3 * in[i] + 1;
}
// says: Only the first work-group
