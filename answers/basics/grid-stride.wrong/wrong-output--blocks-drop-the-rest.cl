kernel void add_to_all(global int *data, int amount, int n)
{
    int each = n / get_global_size(0);
    int first = get_global_id(0) * each;
    for (int i = first; i < first + each; i++)
        data[i] += amount;
}
