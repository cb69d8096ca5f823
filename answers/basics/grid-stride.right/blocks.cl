kernel void add_to_all(global int *data, int amount, int n)
{
    int workers = get_global_size(0);
    int each = (n + workers - 1) / workers;
    int first = get_global_id(0) * each;
    for (int i = first; i < min(first + each, n); i++)
        data[i] += amount;
}
