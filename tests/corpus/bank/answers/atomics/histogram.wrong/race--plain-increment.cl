kernel void histogram(global const uchar *in, global uint *bins, int n)
{
    if (get_global_id(0) < n)
        bins[in[get_global_id(0)] % 16]++; // here
}
// says: use an atomic
