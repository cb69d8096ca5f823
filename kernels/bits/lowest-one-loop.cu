__global__ void eat_bits(int *out, int2 *trace, unsigned x)
{
    int rounds = 0, sum = 0;
    while (x != 0) {
        unsigned rest = x & (x - 1);
        int bit = 31 - __clz(x ^ rest);
        trace[rounds] = make_int2((int)x, bit);
        sum += bit;
        rounds++;
        x = rest;
    }
    out[0] = rounds;
    out[1] = sum;
}
