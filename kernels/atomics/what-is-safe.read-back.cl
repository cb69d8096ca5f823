kernel void read_back(global int *cell, global int *out)
{
    int i = get_global_id(0);
    atomic_inc(cell);
    out[i] = *cell;
}
