kernel void find_range(global const int *in, global int *range, int n)
{
    int i = get_global_id(0);
    if (i < n) {
        atomic_min(&range[0], in[i]);
        atomic_max(&range[1], in[i]);
    }
}
