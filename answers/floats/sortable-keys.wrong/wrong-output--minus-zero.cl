// -0.0f is not below zero, so it takes the wrong branch.
kernel void make_keys(global const float *in, global uint *keys, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    uint bits = as_uint(in[i]);
    keys[i] = in[i] < 0.0f ? ~bits : bits | 0x80000000u;
}
