kernel void read_column(global int *out, int column, int mask)
{
    local int tile[32][32];
    int t = get_local_id(0);
    for (int y = 0; y < 32; y++)
        tile[y][t ^ (y & mask)] = y + t;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[t] = tile[t][column ^ (t & mask)];
}
