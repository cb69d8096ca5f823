// Copies only as many cells as the group has work-items.
kernel void follow(global const int *next, global int *place, local int *table,
                   int size, int hops, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0);
    if (lid < size)
        table[lid] = next[lid];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i >= n)
        return;
    int at = place[i];
    for (int hop = 0; hop < hops; hop++)
        at = table[at];
    place[i] = at;
}
