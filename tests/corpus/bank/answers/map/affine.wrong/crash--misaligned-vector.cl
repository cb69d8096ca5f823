kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = 3 * (i + 1 < n ? (*(global const int2 *)(in + i)).x : in[i]) + 1; // here
}
// says: vload
