kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    int _größe;
    out[i] = _größe;
}
// says: `_größe`
