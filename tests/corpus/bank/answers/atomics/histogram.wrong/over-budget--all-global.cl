kernel void histogram(global const uchar *in, global uint *bins, int n)
{
    if (get_global_id(0) < n)
        atomic_inc(bins + in[get_global_id(0)] % 16);
}
// says: 150 global atomics, and the budget is 48
