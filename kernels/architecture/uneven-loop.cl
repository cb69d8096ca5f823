kernel void bars(global int *out, int n, int low, int tall)
{
    int i = get_global_id(0);
    int height = i % 48 == 0 ? tall : low;
    for (int y = 0; y < height; y++)
        out[y * n + i] = 1;
}
