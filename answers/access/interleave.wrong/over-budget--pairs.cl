kernel void add_offset(global const int *in, global int *out, int offset, int n)
{
    int id = get_global_id(0);
    int total = get_global_size(0);
    for (int pair = 2 * id; pair < n; pair += 2 * total)
        for (int i = pair; i < min(pair + 2, n); i++)
            out[i] = in[i] + offset;
}
