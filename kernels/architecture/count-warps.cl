kernel void number_cells(global int *out)
{
    int i = get_global_id(0);
    out[i] = i;
}
