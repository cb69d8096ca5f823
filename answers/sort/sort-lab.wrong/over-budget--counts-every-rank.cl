kernel void sort(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int value = in[i], rank = 0;
    for (int j = 0; j < n; j++) {
        int there = in[j];
        rank += there < value || (there == value && j < i);
    }
    out[rank] = value;
}
