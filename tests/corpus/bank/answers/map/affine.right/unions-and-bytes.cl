kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    union { int whole; uchar bytes[4]; uchar4 lanes; } u;
    u.whole = in[i] * 3 + 1;
    global uchar *to = (global uchar *)(out + i);
    to[0] = u.bytes[0];
    to[1] = u.lanes.y;
    ((global ushort *)to)[1] = as_ushort2(u.whole).y;
}
