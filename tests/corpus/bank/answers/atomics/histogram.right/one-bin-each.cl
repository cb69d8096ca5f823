kernel void histogram(global const uchar *in, global uint *bins, int n)
{
    uint count = 0, bin = get_global_id(0);
    for (int i = 0; i < n; i++)
        count += (in[i] & 15) == bin;
    if (bin < 16)
        bins[bin] = count;
}
