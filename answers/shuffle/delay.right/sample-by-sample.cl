kernel void delay_sound(global const int4 *in, global int4 *out,
                        int delay, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    global const int *from = (global const int *)in;
    global int *to = (global int *)out;
    for (int j = 4 * i; j < 4 * i + 4; j++)
        to[j] = j >= delay ? from[j - delay] : 0;
}
