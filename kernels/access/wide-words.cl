kernel void wide(global long *out, int stride)
{
    local long s[512];
    int t = get_local_id(0);
    for (int j = t; j < 512; j += 32)
        s[j] = j;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[t] = s[t * stride];
}
