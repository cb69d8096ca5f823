int peek(volatile global int *cell) { return *cell; }
kernel void largest(global const int *in, global int *out, int n)
{
    if (get_global_id(0) >= n)
        return;
    int seen;
    do
        seen = peek(out);
    while (atomic_cmpxchg(out, seen, max(seen, in[get_global_id(0)])) != seen);
}
