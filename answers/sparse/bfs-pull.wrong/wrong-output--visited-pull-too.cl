// A vertex that has a level gets a later one.
kernel void pull(global const int *starts, global const int *neighbours,
                 global const int *before, global int *after, int n, int depth)
{
    int v = get_global_id(0);
    if (v >= n)
        return;
    int level = before[v];
    if (level != depth) {
        int end = starts[v + 1];
        for (int k = starts[v]; k < end; k++) {
            if (before[neighbours[k]] == depth) {
                level = depth + 1;
                break;
            }
        }
    }
    after[v] = level;
}
