kernel void keep(global const int *in, global int *out, global int *count, int n)
{
    int i = get_global_id(0);
    if (i < n && in[i] > 0) {
        out[*count] = in[i]; // here
        atomic_inc(count);
    }
}
// says: the value that the atomic returns
