int ctz(int x) { return x * 3; }
int mix3(int dot, int length) { return dot + length; }
kernel void affine(global const int *in, global int *out, int n)
{
    int step = 1, min = 0, index = get_global_id(0), select = 1, y0 = 0, linux = 0, _x = 0;
    int cl_value = 0, abs = 0, sub_group_size = 0, vload = 0;
    if (index < n)
        out[index] = mix3(ctz(in[index]), step * select) + min + y0 + linux + _x + cl_value + abs +
                     sub_group_size + vload;
}
