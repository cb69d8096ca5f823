kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int shared[64], lid = get_local_id(0), total = 0;
    shared[lid] = get_global_id(0) < n ? in[get_global_id(0)] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < get_local_size(0); k++)
        total += shared[k]; // here
    if (lid == 0)
        out[get_group_id(0)] = total;
}
// says: `local`
