kernel void both_branches(global int *out)
{
    int lid = get_local_id(0);
    if (lid < 4)
        barrier(CLK_LOCAL_MEM_FENCE);
    else
        barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = lid;
}
