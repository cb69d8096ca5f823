kernel void add_to_all(global int *data, int amount, int n)
{
    // TODO: this reaches only as many cells as there are work-items.
    int i = get_global_id(0);
    if (i < n)
        data[i] += amount;
}
