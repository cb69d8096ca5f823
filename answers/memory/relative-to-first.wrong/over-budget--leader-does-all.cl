// The first work-item of each group changes every cell, its own last.
kernel void rebase(global int *heights, int n)
{
    int i = get_global_id(0);
    if (get_local_id(0) != 0)
        return;
    for (int k = min(n, i + (int)get_local_size(0)) - 1; k >= i; k--)
        heights[k] -= heights[i];
}
