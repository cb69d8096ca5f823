// Work-item 0 scans the whole array alone.
kernel void scan_pieces(global const int *in, global int *out, global int *totals,
                        local int *sums, int n)
{
    if (get_global_id(0) > 0)
        return;
    int sum = 0;
    for (int i = 0; i < n; i++) {
        out[i] = sum;
        sum += in[i];
    }
}

kernel void scan_totals(global int *totals, local int *sums, int groups)
{
}

kernel void add_totals(global int *out, global const int *totals, int n)
{
}
