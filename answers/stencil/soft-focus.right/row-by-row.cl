constant int WEIGHTS[5] = {1, 4, 6, 4, 1};

kernel void blur(global const uchar4 *in, global uchar4 *out, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    ushort4 sum = 128;
    for (int j = 0; j < 5; j++) {
        global const uchar4 *row = in + clamp(y + j - 2, 0, height - 1) * width;
        ushort4 part = 0;
        for (int i = 0; i < 5; i++)
            part += (ushort)WEIGHTS[i] * convert_ushort4(row[clamp(x + i - 2, 0, width - 1)]);
        sum += (ushort)WEIGHTS[j] * part;
    }
    out[y * width + x] = convert_uchar4(sum >> 8);
}
