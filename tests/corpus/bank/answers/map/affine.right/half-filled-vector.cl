int4 work(int4 v) { return v * 3 + (int4)(1); }
kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    int4 v;
    int8 wide;
    v.z = in[min(i, n - 1)];
    wide.hi = work(v);
    if (i < n)
        out[i] = wide.s6;
}
