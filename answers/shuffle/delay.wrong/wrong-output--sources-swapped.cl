kernel void delay_sound(global const int4 *in, global int4 *out,
                        int delay, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int4 before = i > 0 ? in[i - 1] : (int4)(0);
    uint4 mask = (uint4)(4, 5, 6, 7) - (uint)delay;
    out[i] = shuffle2(in[i], before, mask);
}
