// Each work-item copies one run of neighbouring cells.
kernel void follow(global const int *next, global int *place, local int *table,
                   int size, int hops, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0), group_size = get_local_size(0);
    int run = (size + group_size - 1) / group_size;
    for (int k = lid * run; k < min((lid + 1) * run, size); k++)
        table[k] = next[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i >= n)
        return;
    int at = place[i];
    for (int hop = 0; hop < hops; hop++)
        at = table[at];
    place[i] = at;
}
