kernel void row_sums(global const int *in, global int *out, int width)
{
    local int partial[32];
    int y = get_group_id(0);
    int t = get_local_id(0);
    int sum = 0;
    for (int x = t; x < width; x += 32)
        sum += in[y * width + x];
    if (t < width)
        partial[t] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t == 0) {
        for (int k = 1; k < 32; k++)
            sum += partial[k];
        out[y] = sum;
    }
}
