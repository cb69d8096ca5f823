kernel void rebase(global int *heights, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0);
    local int first;
    if (lid == 0)
        first = heights[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n)
        heights[i] -= first;
}
