kernel void rotate_lanes(global const int8 *in, global const int *by,
                         global int8 *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    out[i] = rotate(in[i], (int8)(-by[i]));
}
