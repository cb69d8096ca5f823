kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
#if defined(__SPIR__) || defined(__SPIR64__) || defined(__OCLGRIND__) || defined(__clang__)
    if (i < n)
        out[i] = 3 * in[i] + 1;
#else
    if (i < n)
        out[i] = 3 * in[i], out[i] += 1, out[0] = out[0];
#endif
}
