kernel void largest(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n && in[i] > out[0])
        atomic_max(&out[0], in[i]);
}
