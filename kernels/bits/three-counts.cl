kernel void count_and_turn(global int *out, uchar x, uchar turn)
{
    out[0] = popcount(x);
    out[1] = clz(x);
    out[2] = rotate(x, turn);
}
