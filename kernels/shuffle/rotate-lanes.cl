kernel void rotate_lanes(global const int8 *in, global const int *by,
                         global int8 *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    // TODO: this rotates by 1, whatever by[i] says.
    out[i] = in[i].s70123456;
}
