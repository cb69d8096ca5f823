kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0) * 4;
    if (i + 3 < n) {
        int4 v;
        v.x = in[i];
        v.yz = vload2(0, in + i + 1);
        v.s3 = in[i + 3];
        vstore4(v * 3 + 1, 0, out + i);
    } else {
        for (; i < n; i++)
            out[i] = mad24(in[i], 3, 1);
    }
}
