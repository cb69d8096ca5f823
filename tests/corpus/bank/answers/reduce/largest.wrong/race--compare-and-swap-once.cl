kernel void largest(global const int *in, global int *out, int n)
{
    int i = get_global_id(0), seen = out[0];
    if (i < n && in[i] > seen)
        atomic_cmpxchg(out, seen, in[i]);
}
// says: try again
