kernel void count_zeros(global const ulong *bits, global int *zeros,
                        int offset, int n)
{
    int i = get_global_id(0);
    if (i < n)
        zeros[i] = min((int)clz(bits[i] << offset), 64 - offset);
}
