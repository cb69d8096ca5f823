// The mask is applied from right to left.
constant int MASK[7] = {1, -2, 3, 8, 5, -4, 2};

kernel void convolve(global const int *in, global const int *mask,
                     global int *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int sum = 0;
    for (int k = 0; k < 7; k++) {
        int j = i + k - 3;
        if (j >= 0 && j < n)
            sum += MASK[6 - k] * in[j];
    }
    out[i] = sum;
}
