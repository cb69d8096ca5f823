kernel void four_shifts(global int *out, int debt, uchar byte, uint far)
{
    uchar2 pair = (uchar2)(byte, byte);
    out[0] = debt >> 1;
    out[1] = byte << 1;
    out[2] = (pair << 1).x;
    out[3] = 5u << far;
}
