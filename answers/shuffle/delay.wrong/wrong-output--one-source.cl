kernel void delay_sound(global const int4 *in, global int4 *out,
                        int delay, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    out[i] = shuffle(in[i], (uint4)(4, 5, 6, 7) - (uint)delay);
}
