kernel void chain(global const int *in, global int *out, global int *state)
{
}
