// Ranges that lie among the new cells and do not overlap leave no gap either, as the
// needs add up to the number of new cells.
kernel void check_ranges(global const int *need, global const int *start,
                         global const int *used, global int *wrong,
                         int taken, int wg, int n)
{
    int i = get_global_id(0);
    long first = start[i], end = first + need[i];
    bool bad = first < taken || end > *used;
    if (i + 1 < n && (i + 1) % wg != 0)
        bad |= start[i + 1] != end;
    // Each group's ranges form one block, so an overlap would cover some block's first cell.
    for (int other = 0; other < n; other += wg)
        bad |= other != i && start[other] >= first && start[other] < end;
    if (bad)
        atomic_or(wrong, 1);
}
