kernel void most_common(global const int *in, global int *out, int width, int height)
{
    local int counts[16][64];
    int x = get_global_id(0);
    int t = get_local_id(0);
    if (x >= width)
        return;
    for (int v = 0; v < 16; v++)
        counts[v][t] = 0;
    for (int y = 0; y < height; y++) {
        int v = in[y * width + x];
        counts[v][t]++;
    }
    int best = 0;
    for (int v = 1; v < 16; v++)
        if (counts[v][t] > counts[best][t])
            best = v;
    out[x] = best;
}
