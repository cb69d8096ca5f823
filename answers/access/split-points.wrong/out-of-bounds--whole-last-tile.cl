kernel void split_points(global const int *xyz, global int *x, global int *y, global int *z, int n)
{
    local int s[192];
    int i = get_global_id(0);
    int t = get_local_id(0);
    int first = get_group_id(0) * 192;
    for (int j = t; j < 192; j += 64)
        s[j] = xyz[first + j];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n) {
        x[i] = s[3 * t];
        y[i] = s[3 * t + 1];
        z[i] = s[3 * t + 2];
    }
}
