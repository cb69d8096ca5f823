kernel void two_rounds(global const int *in, global int *out)
{
    local int sums[8];
    int lid = get_local_id(0);
    int sum = in[lid];
    for (int step = 1; step <= 2; step *= 2) {
        sums[lid] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid >= step)
            sum += sums[lid - step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[lid] = sum;
}
