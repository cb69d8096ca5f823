kernel void make_keys(global const float *in, global uint *keys, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    // These bits are in the right order only among positive floats.
    keys[i] = as_uint(in[i]);
}
