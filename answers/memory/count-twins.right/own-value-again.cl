// Loads its own value a second time, and takes itself off the count.
kernel void count_twins(global const int *in, global int *twins, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0);
    int start = i - lid;
    int size = min((int)get_local_size(0), n - start); // the values in this group
    local int tile[64];
    tile[lid] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n) {
        int mine = in[i], count = -1;
        for (int k = 0; k < size; k++)
            if (tile[k] == mine)
                count++;
        twins[i] = count;
    }
}
