int pixel(global const int *in, int x, int y)
{
    return x >= 0 && x < 3 && y >= 0 && y < 3 ? in[3 * y + x] : 0;
}

kernel void convolve(global const int *in, global int *out, int3 weights, int dx, int dy)
{
    int x = get_global_id(0), y = get_global_id(1);
    out[3 * y + x] = weights.s0 * pixel(in, x + dx, y + dy)
                   + weights.s1 * pixel(in, x, y)
                   + weights.s2 * pixel(in, x - dx, y - dy);
}
