kernel void rotate_lanes(global const int8 *in, global const int *by,
                         global int8 *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int8 v = in[i];
    for (int left = (by[i] % 8 + 8) % 8; left > 0; left--)
        v = v.s70123456;
    out[i] = v;
}
