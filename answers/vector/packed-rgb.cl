kernel void rgb_to_bgr(global const uchar *in, global uchar *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    uchar3 pixel = vload3(i, in);
    vstore3(pixel.zyx, i, out);
}
