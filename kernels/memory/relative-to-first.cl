kernel void rebase(global int *heights, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0);
    if (i < n)
        heights[i] -= heights[i - lid];
}
