kernel void expand(global const int *tails, global const int *heads,
                   global const int *level, global int *reached, int depth)
{
    int e = get_global_id(0);
    int from = tails[e], to = heads[e];
    if (level[from] == depth)
        reached[to] = 1;
}

kernel void settle(global const int *reached, global int *level, int depth)
{
    int v = get_global_id(0);
    if (reached[v] && level[v] == -1)
        level[v] = depth + 1;
}
