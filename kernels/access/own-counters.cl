kernel void most_common(global const int *in, global int *out, int width, int height)
{
    local int counts[64][16];
    int x = get_global_id(0);
    int t = get_local_id(0);
    if (x >= width)
        return;
    for (int v = 0; v < 16; v++)
        counts[t][v] = 0;
    for (int y = 0; y < height; y++) {
        int v = in[y * width + x];
        counts[t][v]++;
    }
    int best = 0;
    for (int v = 1; v < 16; v++)
        if (counts[t][v] > counts[t][best])
            best = v;
    out[x] = best;
}
