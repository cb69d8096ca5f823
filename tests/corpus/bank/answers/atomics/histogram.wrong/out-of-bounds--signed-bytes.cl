kernel void histogram(global const uchar *in, global uint *bins, int n)
{
    if (get_global_id(0) < n)
        atomic_inc(bins + (char)in[get_global_id(0)] % 16); // here
}
// says: bins[-
