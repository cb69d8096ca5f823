#define CELLS 8192

kernel void look_up(global const float *values, global const int *keys, global float *out)
{
    local float table[CELLS];
    for (int k = get_local_id(0); k < CELLS; k += get_local_size(0))
        table[k] = values[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    int i = get_global_id(0);
    out[i] = table[keys[i]];
}
