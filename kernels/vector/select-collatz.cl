kernel void collatz_step(global const int4 *in, global int4 *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int4 v = in[i];
    // TODO: halve only the even lanes. The odd ones become 3 * v + 1.
    out[i] = v / 2;
}
