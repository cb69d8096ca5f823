// Nobody writes the cells after the last entry.
kernel void find_starts(global const int *rows, global int *row_starts,
                        int entries, int height)
{
    int k = get_global_id(0);
    if (k >= entries)
        return;
    int before = k > 0 ? rows[k - 1] : -1;
    int here = k < entries ? rows[k] : height;
    for (int r = before + 1; r <= here; r++)
        row_starts[r] = k;
}
