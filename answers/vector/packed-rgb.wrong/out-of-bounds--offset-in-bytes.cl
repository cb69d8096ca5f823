kernel void rgb_to_bgr(global const uchar *in, global uchar *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    vstore3(vload3(3 * i, in).zyx, 3 * i, out);
}
