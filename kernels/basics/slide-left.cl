kernel void slide(global int *data, int n)
{
    int i = get_global_id(0);
    if (i + 1 < n)
        data[i] = data[i + 1];
}
