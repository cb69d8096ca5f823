kernel void collatz_step(global const int4 *in, global int4 *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int4 v = in[i];
    out[i] = select(v / 2, 3 * v + 1, v & 1);
}
