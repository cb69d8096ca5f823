// Takes the result for the end of the piece.
kernel void reserve(global const int *length, global int *start,
                    global int *used, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    start[i] = length[i] > 0 ? atomic_add(used, length[i]) - length[i] : -1;
}
