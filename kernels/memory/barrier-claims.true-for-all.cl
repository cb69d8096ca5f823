kernel void true_for_all(global int *out)
{
    int lid = get_local_id(0);
    if (lid < 8)
        barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = lid;
}
