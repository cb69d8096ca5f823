kernel void same_loop(global int *out)
{
    int lid = get_local_id(0);
    for (int k = 1; k < 8; k *= 2)
        barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = lid;
}
