// Tests one bit at a time.
kernel void count_zeros(global const ulong *bits, global int *zeros,
                        int offset, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int count = 0;
    for (int bit = 63 - offset; bit >= 0 && !(bits[i] >> bit & 1); bit--)
        count++;
    zeros[i] = count;
}
