kernel void advance(global const int *starts, global const int *neighbours,
                    global const int *frontier, global int *level,
                    global int *next, global int *next_count, int count,
                    int depth)
{
    int i = get_global_id(0);
    if (i >= count)
        return;
    int v = frontier[i];
    int end = starts[v + 1];
    for (int k = starts[v]; k < end; k++) {
        int w = neighbours[k];
        if (atomic_cmpxchg(&level[w], -1, depth + 1) == -1)
            next[atomic_add(next_count, 1)] = w;
    }
}
