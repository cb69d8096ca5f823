kernel void reverse(global int *data, int n)
{
    int i = get_global_id(0);
    if (i <= n / 2) {
        int kept = data[i];
        data[i] = data[n - 1 - i];
        data[n - 1 - i] = kept;
    }
}
