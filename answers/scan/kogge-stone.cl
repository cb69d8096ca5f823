kernel void scan(global const int *in, global int *out, local int *sums, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    int sum = i < n ? in[i] : 0;
    int start = 0; // of the half that this round uses
    for (int step = 1; step < size; step *= 2) {
        sums[start + lid] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid >= step)
            sum += sums[start + lid - step];
        start = size - start;
    }
    if (i < n)
        out[i] = sum;
}
