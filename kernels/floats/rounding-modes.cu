__global__ void round_ties(int *out, int a, int b)
{
    float x = a + 0.5f;
    float y = -(b + 0.5f);
    out[0] = (int)y;
    out[1] = (int)floorf(y);
    out[2] = __float2int_ru(x);
    out[3] = __float2int_rn(x);
}
