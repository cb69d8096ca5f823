kernel void strided(global int *out, int stride)
{
    local int s[1024];
    int t = get_local_id(0);
    for (int j = t; j < 1024; j += 32)
        s[j] = j;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[t] = s[t * stride];
}
