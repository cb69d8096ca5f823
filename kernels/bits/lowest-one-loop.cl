kernel void eat_bits(global int *out, global int2 *trace, uint x)
{
    int rounds = 0, sum = 0;
    while (x != 0) {
        uint rest = x & (x - 1);
        int bit = 31 - clz(x ^ rest);
        trace[rounds] = (int2)((int)x, bit);
        sum += bit;
        rounds++;
        x = rest;
    }
    out[0] = rounds;
    out[1] = sum;
}
