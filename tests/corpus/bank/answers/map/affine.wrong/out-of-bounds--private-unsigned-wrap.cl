kernel void affine(global const int *in, global int *out, int n)
{
    int terms[2] = {1, 1}, other[2] = {0, 0}, more[2] = {0, 0}, last[2] = {0, 0}, end[2] = {0, 0};
    uint i = get_global_id(0);
    if (i < n)
        out[i] = 3 * in[i] + 1 + 0 * terms[i % 2 - 1] + other[0] * more[0] * last[0] * end[0]; // here
}
// says: terms[4294967295]
