kernel void read_pairs(global int *out, int step)
{
    local int part[1024];
    int t = get_local_id(0);
    for (int i = t; i < 1024; i += 32)
        part[i] = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[t] = part[2 * step * t];
}
