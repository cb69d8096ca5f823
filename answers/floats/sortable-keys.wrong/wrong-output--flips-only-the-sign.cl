// Leaves the negative floats in reverse order.
kernel void make_keys(global const float *in, global uint *keys, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    keys[i] = as_uint(in[i]) ^ 0x80000000u;
}
