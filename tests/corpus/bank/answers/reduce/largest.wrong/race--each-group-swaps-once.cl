kernel void largest(global const int *in, global int *out, int n)
{
    if (get_local_id(0) > 0)
        return;
    int top = 0, seen = *out;
    for (int i = get_global_id(0); i < min(n, (int)get_global_id(0) + 64); i++)
        top = max(top, in[i]);
    if (top > seen)
        atomic_cmpxchg(out, seen, top); // here
}
