kernel void by_group(global int *out)
{
    int lid = get_local_id(0);
    if (get_group_id(0) == 0)
        barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = lid;
}
