kernel void drop_negatives(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    int value = in[i];
    if (i < n)
        out[i] = max(value, 0);
}
