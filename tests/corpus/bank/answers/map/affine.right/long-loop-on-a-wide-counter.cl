// Every lane holds the same counter, and no two of its values may look like one state.
kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    uint rounds = 0;
    for (size_t k = 0; i < 32 && k < 300000; k++)
        rounds++;
    if (i < n)
        out[i] = 3 * in[i] + (i >= 32 || rounds == 300000);
}
