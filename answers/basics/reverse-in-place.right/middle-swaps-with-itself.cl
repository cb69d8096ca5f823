kernel void reverse(global int *data, int n)
{
    int left = get_global_id(0), right = n - 1 - left;
    if (left > right)
        return;
    int a = data[left], b = data[right];
    data[left] = b;
    data[right] = a;
}
