kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int lid = get_local_id(0), total = 0;
    part[lid] = get_global_id(0) < n ? in[get_global_id(0)] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < get_local_size(0); k++)
        total += part[k]; // there
    barrier(CLK_GLOBAL_MEM_FENCE);
    part[lid] = 0; // here
    out[get_group_id(0)] = total;
}
// says: needs CLK_LOCAL_MEM_FENCE
