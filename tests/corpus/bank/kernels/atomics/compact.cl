kernel void keep(global const int *in, global int *out, global int *count, int n)
{
}
