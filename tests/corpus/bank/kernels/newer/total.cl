kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
}
