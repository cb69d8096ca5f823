kernel void count_zeros(global const ulong *bits, global int *zeros,
                        int offset, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    ulong value = bits[i];
    int count = 0;
    for (int bit = 63 - offset; bit >= 0; bit--) {
        ulong power = pow(2.0f, (float)bit);
        if (value / power % 2 == 1)
            break;
        count++;
    }
    zeros[i] = count;
}
