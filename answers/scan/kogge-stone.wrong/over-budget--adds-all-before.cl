// One barrier is enough, but the last work-item adds every value.
kernel void scan(global const int *in, global int *out, local int *sums, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    int sum = i < n ? in[i] : 0;
    sums[lid] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < lid; k++)
        sum += sums[k];
    if (i < n)
        out[i] = sum;
}
