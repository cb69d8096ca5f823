kernel void unpack(global const uchar4 *in, global const uchar16 *palettes,
                   global uchar8 *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    uchar16 palette = palettes[0];
    uchar4 bytes = in[i];
    uchar table[16], packed[4], shades[8];
    vstore16(palette, 0, table);
    vstore4(bytes, 0, packed);
    for (int j = 0; j < 4; j++) {
        shades[2 * j] = table[packed[j] / 16];
        shades[2 * j + 1] = table[packed[j] % 16];
    }
    out[i] = vload8(0, shades);
}
