kernel void around(global const short *in, global short *out, int3 size)
{
    int i = (get_global_id(2) * size.y + get_global_id(1)) * size.x + get_global_id(0);
    if (i < 60)
        out[i] = get_global_id(0); // here
}
