bool replace(volatile global int *cell, int from, int to) { return atomic_cmpxchg(cell, from, to) == from; }
kernel void largest(global const int *in, global int *out, int n)
{
    if (get_global_id(0) >= n)
        return;
    int seen;
    do
        seen = *out;
    while (!replace(out, seen, max(seen, in[get_global_id(0)])));
}
