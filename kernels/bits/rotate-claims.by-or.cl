kernel void by_or(global const uint *in, global int *holds)
{
    uint x = in[0];
    holds[0] = 1;
    for (uint k = 0; k < 32; k++)
        if (rotate(x, k) != ((x << k) | (x >> (32 - k))))
            holds[0] = 0;
}
