kernel void keep(global const int *in, global int *out, global int *count, int n)
{
    int i = get_global_id(0);
    if (i < n && in[i] > 0)
        out[atomic_inc(count)] = i;
}
// says: may be in any order
