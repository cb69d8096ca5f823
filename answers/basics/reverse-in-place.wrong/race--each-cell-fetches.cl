kernel void reverse(global int *data, int n)
{
    int i = get_global_id(0);
    if (i < n)
        data[i] = data[n - 1 - i];
}
