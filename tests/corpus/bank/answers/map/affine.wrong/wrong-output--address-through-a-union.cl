kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    union { global const int *pointer; uint2 halves; } u;
    u.pointer = in;
    out[i] = 3 * in[i] + 1 + u.halves.x;
}
