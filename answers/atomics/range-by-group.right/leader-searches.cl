// The group fills a tile, and its first work-item searches it.
kernel void find_range(global const int *in, global int *lowest,
                       global int *highest, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0);
    local int tile[64];
    tile[lid] = in[min(i, n - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid != 0)
        return;
    int low = tile[0], high = tile[0];
    for (int k = 1; k < get_local_size(0); k++) {
        low = min(low, tile[k]);
        high = max(high, tile[k]);
    }
    atomic_min(lowest, low);
    atomic_max(highest, high);
}
