kernel void keeps_ones(global const uint *in, global int *holds)
{
    uint x = in[0];
    holds[0] = 1;
    for (uint k = 0; k < 32; k++)
        if (popcount(rotate(x, k)) != popcount(x))
            holds[0] = 0;
}
