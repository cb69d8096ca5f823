kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int4 v;
    v.xyz = (int3)(in[i]);
    out[i] = v.x + v.y + v.z + v.w + 1;
}
// says: `v.w` is used
