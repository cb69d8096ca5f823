kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int lid = get_local_id(0), total = 0;
    part[lid] = get_global_id(0) < n ? in[get_global_id(0)] : 0;
    for (int round = 0; round < 2; round++)
        if (lid % 2 == round)
            barrier(CLK_LOCAL_MEM_FENCE); // here
    for (int k = 0; k < get_local_size(0); k++)
        total += part[k];
    out[get_group_id(0)] = total;
}
// says: in another round of the loop
