kernel void add_offset(global const int *in, global int *out, int offset, int n)
{
    int id = get_global_id(0);
    int total = get_global_size(0);
    for (int i = id; i < n; i += total)
        out[i] = in[i] + offset;
}
