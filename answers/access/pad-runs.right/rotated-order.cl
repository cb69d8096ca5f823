kernel void run_sums(global const int *in, global int *out)
{
    local int s[512];
    int t = get_local_id(0);
    int g = get_group_id(0);
    for (int j = t; j < 512; j += 64)
        s[j] = in[g * 512 + j];
    barrier(CLK_LOCAL_MEM_FENCE);
    int sum = 0;
    for (int k = 0; k < 8; k++)
        sum += s[8 * t + (k + t / 4) % 8];
    out[g * 64 + t] = sum;
}
