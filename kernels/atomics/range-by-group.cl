kernel void find_range(global const int *in, global int *lowest,
                       global int *highest, int n)
{
    int i = get_global_id(0);
    if (i < n) {
        atomic_min(lowest, in[i]);
        atomic_max(highest, in[i]);
    }
}
