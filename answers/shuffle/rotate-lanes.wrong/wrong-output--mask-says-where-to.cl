kernel void rotate_lanes(global const int8 *in, global const int *by,
                         global int8 *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    uint8 lane = (uint8)(0, 1, 2, 3, 4, 5, 6, 7);
    out[i] = shuffle(in[i], lane + (uint)by[i]);
}
