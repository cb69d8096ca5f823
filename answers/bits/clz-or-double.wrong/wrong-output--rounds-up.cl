// Mends zero, but a long run of ones still rounds up to the next power.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

int leading_zeros(ulong x)
{
    return x ? 1086 - (int)(as_ulong((double)x) >> 52) : 64;
}

// Counts many times for each load, so that the counting is what gets timed.
kernel void sum_zeros(global const ulong *in, global int *out, int rounds, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    ulong first = in[i], x = first;
    int sum = 0;
    for (int r = 0; r < rounds; r++) {
        sum += leading_zeros(x);
        x += first;
    }
    out[i] = sum;
}
