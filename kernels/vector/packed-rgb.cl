kernel void rgb_to_bgr(global const uchar *in, global uchar *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    global const uchar3 *pixels = (global const uchar3 *)in;
    global uchar3 *swapped = (global uchar3 *)out;
    swapped[i] = pixels[i].zyx;
}
