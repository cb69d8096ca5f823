// Two work-items can read the same first free cell.
kernel void reserve(global const int *length, global int *start,
                    global int *used, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    start[i] = length[i] > 0 ? used[0] : -1;
    atomic_add(used, max(length[i], 0));
}
