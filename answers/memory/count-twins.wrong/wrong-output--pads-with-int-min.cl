// Takes it that INT_MIN is never a value.
kernel void count_twins(global const int *in, global int *twins, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0);
    local int tile[64];
    tile[lid] = i < n ? in[i] : INT_MIN;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i >= n)
        return;
    int count = -1;
    for (int k = 0; k < get_local_size(0); k++)
        count += tile[k] == tile[lid];
    twins[i] = count;
}
