kernel void unpack(global const uchar4 *in, global const uchar16 *palettes,
                   global uchar8 *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    uchar16 palette = palettes[0];
    uchar4 bytes = in[i];
    uchar8 numbers = (uchar8)(bytes >> 4, bytes);
    out[i] = shuffle(palette, numbers.s04152637);
}
