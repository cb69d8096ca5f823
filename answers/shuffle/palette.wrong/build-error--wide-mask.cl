kernel void unpack(global const uchar4 *in, global const uchar16 *palettes,
                   global uchar8 *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    uchar16 palette = palettes[0];
    uchar4 bytes = in[i];
    uint8 numbers;
    numbers.even = convert_uint4(bytes) / 16;
    numbers.odd = convert_uint4(bytes) % 16;
    out[i] = shuffle(palette, numbers);
}
