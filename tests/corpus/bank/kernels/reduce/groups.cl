kernel void sum(global const int *in, global int *out, local int *part, int n)
{
}
