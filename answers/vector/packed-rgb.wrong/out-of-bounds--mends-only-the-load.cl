kernel void rgb_to_bgr(global const uchar *in, global uchar *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    global uchar3 *swapped = (global uchar3 *)out;
    swapped[i] = vload3(i, in).zyx;
}
