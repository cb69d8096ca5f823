kernel void split_points(global const int *xyz, global int *x, global int *y, global int *z, int n)
{
    int i = get_global_id(0);
    if (i < n) {
        x[i] = xyz[3 * i];
        y[i] = xyz[3 * i + 1];
        z[i] = xyz[3 * i + 2];
    }
}
