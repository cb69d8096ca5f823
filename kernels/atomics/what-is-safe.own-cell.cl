kernel void own_cell(global int *cell, global int *out)
{
    int i = get_global_id(0);
    out[i] = i;
    atomic_add(cell, out[i]);
}
