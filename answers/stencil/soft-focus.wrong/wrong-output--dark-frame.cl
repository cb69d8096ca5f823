constant int WEIGHTS[5] = {1, 4, 6, 4, 1};

kernel void blur(global const uchar4 *in, global uchar4 *out, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    int4 sum = 0;
    for (int dy = -2; dy <= 2; dy++) {
        for (int dx = -2; dx <= 2; dx++) {
            int row = y + dy, column = x + dx;
            if (row < 0 || row >= height || column < 0 || column >= width)
                continue;
            sum += WEIGHTS[dx + 2] * WEIGHTS[dy + 2] * convert_int4(in[row * width + column]);
        }
    }
    out[y * width + x] = convert_uchar4((sum + 128) / 256);
}
