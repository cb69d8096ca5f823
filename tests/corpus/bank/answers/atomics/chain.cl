kernel void chain(global const int *in, global int *out, global int *state)
{
    int g = (get_group_id(2) * 3 + get_group_id(1)) * 2 + get_group_id(0), sum = 0;
    for (int i = 0; i < 4 * g + 4; i++)
        sum += in[i];
    out[g] = sum;
}
