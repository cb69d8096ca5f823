kernel void sums(global const int *in, global int *out, int n)
{
}
