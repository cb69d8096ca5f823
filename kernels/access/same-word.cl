kernel void row_heads(global int *out, int team)
{
    local int tile[32][32];
    int t = get_local_id(0);
    for (int y = 0; y < 32; y++)
        tile[y][t] = y + t;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[t] = tile[t / team][0];
}
