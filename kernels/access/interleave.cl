kernel void add_offset(global const int *in, global int *out, int offset, int n)
{
    int id = get_global_id(0);
    int total = get_global_size(0);
    int chunk = (n + total - 1) / total;
    for (int i = id * chunk; i < min((id + 1) * chunk, n); i++)
        out[i] = in[i] + offset;
}
