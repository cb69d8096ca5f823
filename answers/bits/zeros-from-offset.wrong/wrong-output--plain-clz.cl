// Counts the zeros that the shift fed in: 64 where 64 - offset is right.
kernel void count_zeros(global const ulong *bits, global int *zeros,
                        int offset, int n)
{
    int i = get_global_id(0);
    if (i < n)
        zeros[i] = clz(bits[i] << offset);
}
