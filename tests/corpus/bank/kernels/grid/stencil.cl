kernel void around(global const short *in, global short *out, int3 size)
{
}
