// Reads the exponent of a double: 1086 for 0, -1 for all ones, and 9 instead of
// 10 for 2^54 - 1.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void count_zeros(global const ulong *bits, global int *zeros,
                        int offset, int n)
{
    int i = get_global_id(0);
    if (i < n)
        zeros[i] = 1086 - (int)(as_ulong((double)(bits[i] << offset)) >> 52);
}
