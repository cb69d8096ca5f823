kernel void times_table(global const int *top, global const int *side,
                        global int *out, int width, int height)
{
    int y = get_global_id(0);
    int x = get_global_id(1);
    if (x < width && y < height)
        out[y * width + x] = top[x] * side[y];
}
