kernel void follow(global const int *next, global int *place, local int *table,
                   int size, int hops, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int at = place[i];
    for (int hop = 0; hop < hops; hop++)
        at = next[at];
    place[i] = at;
}
