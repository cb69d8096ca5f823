kernel void reverse(global int *data, int n)
{
    int i = get_global_id(0);
    if (i < n / 2) {
        int partner = n - 1 - i;
        int kept = data[i];
        data[i] = data[partner];
        data[partner] = kept;
    }
}
