kernel void up_sweep(global const int *in, global int *out)
{
    local int sums[8];
    int lid = get_local_id(0);
    sums[lid] = in[lid];
    sums[lid + 4] = in[lid + 4];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 1; step < 8; step *= 2) {
        int k = (lid + 1) * 2 * step - 1;
        if (k < 8)
            sums[k] += sums[k - step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[lid] = sums[lid];
    out[lid + 4] = sums[lid + 4];
}
