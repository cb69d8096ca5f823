// Needs no atomics, as only one work-item does anything.
kernel void find_range(global const int *in, global int *lowest,
                       global int *highest, int n)
{
    if (get_global_id(0) != 0)
        return;
    int low = INT_MAX, high = INT_MIN;
    for (int k = 0; k < n; k++) {
        int value = in[k];
        low = min(low, value);
        high = max(high, value);
    }
    lowest[0] = low;
    highest[0] = high;
}
