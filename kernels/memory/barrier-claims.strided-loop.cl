kernel void strided_loop(global int *out)
{
    int lid = get_local_id(0);
    for (int k = lid; k < 12; k += 8)
        barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = lid;
}
