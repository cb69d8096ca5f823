// Equal blocks, and the last work-item also takes what is left over.
kernel void add_to_all(global int *data, int amount, int n)
{
    int id = get_global_id(0), workers = get_global_size(0);
    int block = n / workers;
    int end = id == workers - 1 ? n : (id + 1) * block;
    for (int i = id * block; i < end; i++)
        data[i] += amount;
}
