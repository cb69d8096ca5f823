kernel void keep(global const int *in, global int *out, global int *count, int n)
{
    int i = get_global_id(0), rank = atomic_inc(count);
    atomic_sub(count, i >= n || in[i] <= 0);
    if (i < n && in[i] > 0)
        out[rank] = in[i];
}
