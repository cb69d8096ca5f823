constant int weights[3] = {1, 10, 100};

int edge(int j, int n)
{
    return j < 0 ? -j : j >= n ? 2 * n - 2 - j : j;
}

kernel void convolve(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    int sum = 0;
    for (int k = -1; k <= 1; k++) {
        int j = i - k;
        sum += weights[1 + k] * in[edge(j, n)];
    }
    out[i] = sum;
}
