// One word is left unused after every 32.
#define PADDED(j) ((j) + (j) / 32)

kernel void run_sums(global const int *in, global int *out)
{
    local int s[PADDED(512)];
    int t = get_local_id(0);
    int g = get_group_id(0);
    for (int j = t; j < 512; j += 64)
        s[PADDED(j)] = in[g * 512 + j];
    barrier(CLK_LOCAL_MEM_FENCE);
    int sum = 0;
    for (int k = 0; k < 8; k++)
        sum += s[PADDED(8 * t + k)];
    out[g * 64 + t] = sum;
}
