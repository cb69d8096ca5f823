kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int lid = get_local_id(0), i = get_global_id(0), total = 0;
    if (i >= n)
        return; // there
    part[lid] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE); // here
    for (int k = 0; k < get_local_size(0) && i - lid + k < n; k++)
        total += part[k];
    out[get_group_id(0)] = total;
}
// says: Only 22 of the group's 64 work-items reach this barrier; work-item 150
