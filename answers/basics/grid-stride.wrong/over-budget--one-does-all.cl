// Leaves all but one work-item idle.
kernel void add_to_all(global int *data, int amount, int n)
{
    if (get_global_id(0) == 0)
        for (int i = 0; i < n; i++)
            data[i] += amount;
}
