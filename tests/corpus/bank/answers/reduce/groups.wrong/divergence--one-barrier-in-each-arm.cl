kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int lid = get_local_id(0), total = 0;
    if (get_global_id(0) < n) {
        part[lid] = in[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE); // here
    } else {
        part[lid] = 0;
        barrier(CLK_LOCAL_MEM_FENCE); // there
    }
    for (int k = 0; k < get_local_size(0); k++)
        total += part[k];
    out[get_group_id(0)] = total;
}
