kernel void around(global const short *in, global short *out, int3 size)
{
    int i = (get_global_id(2) * size.y + get_global_id(1)) * size.x + get_global_id(0);
    if (i == 0)
        out[i] = in[i - 1]; // here
}
// says: Work-item (0, 0, 0) reads in[-1]
