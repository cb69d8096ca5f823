kernel void fill_top(global int *out, int width, int rows)
{
    int x = get_local_id(0);
    int y = get_local_id(1);
    if (y < rows)
        out[y * width + x] = 1;
}
