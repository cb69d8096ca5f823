kernel void around(global const short *in, global short *out, int3 size)
{
    if (get_global_id(0) + get_global_id(1) + get_global_id(2) == 0)
        out[0] = *(global const int *)(in + 1); // here
}
