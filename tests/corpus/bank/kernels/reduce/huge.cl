kernel void largest(global const int *in, global int *out, int n)
{
}
