kernel void halve(global int *out, global int4 *trace)
{
    int4 x = (int4)(1, 3, 5, 7);
    int i = 0;
    trace[0] = x;
    while (any(x > 2)) {
        x >>= 1;
        i++;
        trace[i] = x;
    }
    out[0] = i;
}
