// Every visited vertex walks its edges in every round.
kernel void expand(global const int *starts, global const int *neighbours,
                   global const int *level, global int *reached, int n,
                   int depth)
{
    int v = get_global_id(0);
    if (v >= n || level[v] == -1)
        return;
    int end = starts[v + 1];
    for (int k = starts[v]; k < end; k++)
        reached[neighbours[k]] = 1;
}

kernel void settle(global const int *reached, global int *level, int n,
                   int depth)
{
    int v = get_global_id(0);
    if (v < n && reached[v] && level[v] == -1)
        level[v] = depth + 1;
}
