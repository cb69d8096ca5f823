// Work-item 0 copies everything alone.
kernel void drop_repeats(global const int *in, global int *out, global int *count,
                         local int *sums, int n)
{
    if (get_local_id(0) > 0)
        return;
    int kept = 0, previous = 0;
    for (int i = 0; i < n; i++) {
        int value = in[i];
        if (i == 0 || value != previous)
            out[kept++] = value;
        previous = value;
    }
    count[0] = kept;
}
