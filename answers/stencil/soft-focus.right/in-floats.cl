constant int WEIGHTS[5] = {1, 4, 6, 4, 1};

kernel void blur(global const uchar4 *in, global uchar4 *out, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    float4 sum = 0;
    for (int dy = -2; dy <= 2; dy++) {
        for (int dx = -2; dx <= 2; dx++) {
            int row = clamp(y + dy, 0, height - 1), column = clamp(x + dx, 0, width - 1);
            sum += (float)(WEIGHTS[dx + 2] * WEIGHTS[dy + 2]) * convert_float4(in[row * width + column]);
        }
    }
    out[y * width + x] = convert_uchar4(sum * 0x1p-8f + 0.5f);
}
