kernel void reserve(global const int *length, global int *start,
                    global int *used, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    // Reserve length[i] cells, and store where they begin.
    start[i] = -1;
}
