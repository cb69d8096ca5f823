kernel void collatz_step(global const int4 *in, global int4 *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int4 v = in[i];
    int4 odd = -(v & 1);
    out[i] = (odd & (3 * v + 1)) | (~odd & (v / 2));
}
