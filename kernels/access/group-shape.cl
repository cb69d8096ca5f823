kernel void copy_corner(global const int *in, global int *out)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    out[y * 64 + x] = in[y * 64 + x];
}
