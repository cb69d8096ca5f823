// All read the first cell before any of them writes.
kernel void rebase(global int *heights, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0);
    int first = heights[i - lid];
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (i < n)
        heights[i] -= first;
}
