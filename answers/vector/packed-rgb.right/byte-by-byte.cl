kernel void rgb_to_bgr(global const uchar *in, global uchar *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    for (int c = 0; c < 3; c++)
        out[3 * i + c] = in[3 * i + 2 - c];
}
