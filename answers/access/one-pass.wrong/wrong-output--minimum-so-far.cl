kernel void spread(global const int *in, global int *out, int width, int height)
{
    int x = get_global_id(0);
    if (x >= width)
        return;
    int low = INT_MAX, sum = 0, squares = 0;
    for (int y = 0; y < height; y++) {
        int v = in[y * width + x];
        low = min(low, v);
        sum += v;
        squares += (v - low) * (v - low);
    }
    out[x] = squares;
}
