kernel void histogram(global const uchar *in, global int *counts, local int *mine,
                      int bins, int n)
{
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&counts[in[i]]);
}
