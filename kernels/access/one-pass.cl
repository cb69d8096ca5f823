kernel void spread(global const int *in, global int *out, int width, int height)
{
    int x = get_global_id(0);
    if (x >= width)
        return;
    int low = INT_MAX;
    for (int y = 0; y < height; y++)
        low = min(low, in[y * width + x]);
    int total = 0;
    for (int y = 0; y < height; y++) {
        int above = in[y * width + x] - low;
        total += above * above;
    }
    out[x] = total;
}
