// Avoids the race by leaving everything to one work-item.
kernel void reverse(global int *data, int n)
{
    if (get_global_id(0) != 0)
        return;
    for (int i = 0; i < n / 2; i++) {
        int kept = data[i];
        data[i] = data[n - 1 - i];
        data[n - 1 - i] = kept;
    }
}
