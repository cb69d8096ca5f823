kernel void fold(global const int *in, global int *out)
{
    local int part[8];
    int lid = get_local_id(0);
    part[lid] = in[lid];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 4; step > 0; step /= 2) {
        if (lid < step) part[lid] += part[lid + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[lid] = part[lid];
}
