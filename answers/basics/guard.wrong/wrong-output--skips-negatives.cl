kernel void drop_negatives(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n && in[i] >= 0)
        out[i] = in[i];
}
