kernel void drop_negatives(global const int *in, global int *out, int n)
{
    size_t i = get_global_id(0);
    if (i >= n)
        return;
    out[i] = in[i];
    if (out[i] < 0)
        out[i] = 0;
}
