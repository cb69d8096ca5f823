kernel void read_after_barrier(global int *cell, global int *out)
{
    int i = get_global_id(0);
    atomic_inc(cell);
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[i] = *cell;
}
