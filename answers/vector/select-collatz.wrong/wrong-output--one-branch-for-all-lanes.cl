kernel void collatz_step(global const int4 *in, global int4 *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int4 v = in[i];
    if (any(v % 2 != 0))
        out[i] = 3 * v + 1;
    else
        out[i] = v / 2;
}
