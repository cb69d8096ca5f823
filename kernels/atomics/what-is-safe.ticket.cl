kernel void ticket(global int *cell, global int *out)
{
    int i = get_global_id(0);
    out[atomic_inc(cell)] = i;
}
