kernel void load_tile(global const int *in, global int *out, int side,
                      int radius)
{
    local int tile[256];
    int t = get_local_id(1) * side + get_local_id(0);
    int span = side + 2 * radius;
    for (int k = t; k < span * span; k += side * side)
        tile[k] = in[k / span * 32 + k % span];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[t] = tile[t];
}
