kernel void find_starts(global const int *rows, global int *row_starts,
                        int entries, int height)
{
    if (get_global_id(0) != 0)
        return;
    int r = 0;
    for (int k = 0; k <= entries; k++) {
        int here = k < entries ? rows[k] : height;
        while (r <= here)
            row_starts[r++] = k;
    }
}
