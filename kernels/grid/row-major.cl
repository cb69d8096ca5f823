kernel void coordinates(global int *out, int width)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    out[y * width + x] = 10 * x + y;
}
