// The last work-item walks over the needs of the group, in local memory.
kernel void reserve(global const int *need, global int *start, global int *used,
                    local int *sums, int n)
{
    local int base;
    int i = get_global_id(0), lid = get_local_id(0), size = get_local_size(0);
    sums[lid] = i < n ? need[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid == size - 1) {
        int total = 0;
        for (int k = 0; k < size; k++) {
            int cells = sums[k];
            sums[k] = total;
            total += cells;
        }
        base = atomic_add(used, total);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n)
        start[i] = base + sums[lid];
}
