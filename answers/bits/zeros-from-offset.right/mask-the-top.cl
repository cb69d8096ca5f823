// Clears the bits above the start, then leaves them out of the count.
kernel void count_zeros(global const ulong *bits, global int *zeros,
                        int offset, int n)
{
    int i = get_global_id(0);
    if (i < n)
        zeros[i] = (int)clz(bits[i] & (ULONG_MAX >> offset)) - offset;
}
