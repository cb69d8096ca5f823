// Reserves within the group first, and then once for the whole group.
kernel void reserve(global const int *length, global int *start,
                    global int *used, int n)
{
    local int group_used, group_start;
    int i = get_global_id(0);
    int mine = i < n ? length[i] : 0;
    if (get_local_id(0) == 0)
        group_used = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int offset = atomic_add(&group_used, max(mine, 0));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        group_start = atomic_add(used, group_used);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n)
        start[i] = mine > 0 ? group_start + offset : -1;
}
