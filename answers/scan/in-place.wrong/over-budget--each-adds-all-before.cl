// No race, but the last work-item reads every cell.
kernel void scan_groups(global const int *in, global int *out, local int *sums, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    sums[lid] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int sum = 0;
    for (int k = 0; k <= lid; k++)
        sum += sums[k];
    if (i < n)
        out[i] = sum;
}
