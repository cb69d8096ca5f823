kernel void histogram(global const uchar *in, global uint *bins, int n)
{
}
