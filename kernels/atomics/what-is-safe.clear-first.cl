kernel void clear_first(global int *cell, global int *out)
{
    int i = get_global_id(0);
    if (i == 0)
        *cell = 0;
    barrier(CLK_GLOBAL_MEM_FENCE);
    atomic_inc(cell);
}
