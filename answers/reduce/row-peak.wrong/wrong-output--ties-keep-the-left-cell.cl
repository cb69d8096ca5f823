// The left cell of the tree need not hold the first column.
// A candidate is (value, column).
int2 better(int2 a, int2 b)
{
    return a.x >= b.x ? a : b;
}

kernel void row_peak(global const int *in, global int *out, local int2 *part, int width)
{
    int y = get_group_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    int2 best = (int2)(INT_MIN, 0);
    for (int x = lid; x < width; x += size)
        best = better(best, (int2)(in[y * width + x], x));
    part[lid] = best;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int live = size; live > 1; live = (live + 1) / 2) {
        int partner = lid + (live + 1) / 2;
        if (partner < live)
            part[lid] = better(part[lid], part[partner]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0)
        out[y] = part[0].y;
}
