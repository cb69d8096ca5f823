kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    volatile local int ready;
    ready = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 1)
        ready = 1;
    while (!ready)
        ;
    out[get_group_id(0)] = 0;
}
