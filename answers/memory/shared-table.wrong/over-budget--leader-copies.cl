// One work-item copies the table while the rest of its group wait.
kernel void follow(global const int *next, global int *place, local int *table,
                   int size, int hops, int n)
{
    int i = get_global_id(0);
    if (get_local_id(0) == 0)
        for (int k = 0; k < size; k++)
            table[k] = next[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i >= n)
        return;
    int at = place[i];
    for (int hop = 0; hop < hops; hop++)
        at = table[at];
    place[i] = at;
}
