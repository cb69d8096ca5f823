kernel void halve(global int *out)
{
    int4 x = (int4)(1, 3, 5, 7);
    int i = 0;
    while (any(x > 2)) {}
        x >>= 1;
        i++;
    out[0] = i;
}
