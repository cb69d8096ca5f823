// The setting up may come after some of the updates.
kernel void find_range(global const int *in, global int *lowest,
                       global int *highest, int n)
{
    int i = get_global_id(0);
    bool leads = get_local_id(0) == 0;
    local int low, high;
    if (leads) {
        low = INT_MAX;
        high = INT_MIN;
    }
    if (i < n) {
        atomic_min(&low, in[i]);
        atomic_max(&high, in[i]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (leads) {
        atomic_min(lowest, low);
        atomic_max(highest, high);
    }
}
