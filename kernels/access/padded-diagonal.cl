kernel void diagonal(global int *out)
{
    local int tile[32][PITCH];
    int t = get_local_id(0);
    for (int y = 0; y < 32; y++)
        tile[y][t] = y + t;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[t] = tile[t][t];
}
