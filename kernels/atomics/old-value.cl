kernel void three_calls(global int *cell, global int *out, int a, int b)
{
    out[0] = atomic_add(cell, a);
    out[1] = atomic_min(cell, b);
    out[2] = atomic_inc(cell);
    out[3] = cell[0];
}
