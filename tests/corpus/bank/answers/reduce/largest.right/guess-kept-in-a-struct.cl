typedef struct { int seen, wanted; } Try;
kernel void largest(global const int *in, global int *out, int n)
{
    if (get_global_id(0) >= n)
        return;
    for (Try next;;) {
        next.seen = out[0];
        next.wanted = max(next.seen, in[get_global_id(0)]);
        Try now = next;
        if (atomic_cmpxchg(out, now.seen, now.wanted) == now.seen)
            return;
    }
}
