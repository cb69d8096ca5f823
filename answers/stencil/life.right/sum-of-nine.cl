// Wraps with comparisons, and counts the cell with its neighbours.
kernel void life(global const uchar *now, global uchar *next, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    int left = x > 0 ? x - 1 : width - 1, right = x + 1 < width ? x + 1 : 0;
    int rows[3] = {y > 0 ? y - 1 : height - 1, y, y + 1 < height ? y + 1 : 0};
    int nine = 0;
    for (int k = 0; k < 3; k++) {
        global const uchar *row = now + rows[k] * width;
        nine += row[left] + row[x] + row[right];
    }
    next[y * width + x] = nine == 4 ? now[y * width + x] : nine == 3;
}
