kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int lid = get_local_id(0), mine = get_global_id(0) < n ? in[get_global_id(0)] : 0;
    for (int bit = 1; bit < get_local_size(0); bit *= 2) {
        part[lid] = mine;
        barrier(CLK_LOCAL_MEM_FENCE);
        mine += part[lid ^ bit];
    }
    if (lid == 0)
        out[get_group_id(0)] = mine;
}
// says: Put another barrier after line 7
