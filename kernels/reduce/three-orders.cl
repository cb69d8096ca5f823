kernel void three_orders(global const float *in, global float *sums)
{
    float sum = 0;
    for (int i = 0; i < 8; i++)
        sum += in[i];
    sums[0] = sum;

    float8 v = vload8(0, in);
    float4 pairs = v.even + v.odd;
    float2 quads = pairs.even + pairs.odd;
    sums[1] = quads.x + quads.y;

    float4 four = v.lo + v.hi;
    float2 two = four.lo + four.hi;
    sums[2] = two.x + two.y;
}
