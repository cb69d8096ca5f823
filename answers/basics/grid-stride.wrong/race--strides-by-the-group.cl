kernel void add_to_all(global int *data, int amount, int n)
{
    for (int i = get_global_id(0); i < n; i += get_local_size(0))
        data[i] += amount;
}
