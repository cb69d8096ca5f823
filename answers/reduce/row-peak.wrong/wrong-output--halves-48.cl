// Halving 3 live cells drops the third.
// A candidate is (value, column).
int2 better(int2 a, int2 b)
{
    return a.x > b.x || (a.x == b.x && a.y < b.y) ? a : b;
}

kernel void row_peak(global const int *in, global int *out, local int2 *part, int width)
{
    int y = get_group_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    int2 best = (int2)(INT_MIN, INT_MAX);
    for (int x = lid; x < width; x += size)
        best = better(best, (int2)(in[y * width + x], x));
    part[lid] = best;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = size / 2; step > 0; step /= 2) {
        if (lid < step)
            part[lid] = better(part[lid], part[lid + step]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0)
        out[y] = part[0].y;
}
