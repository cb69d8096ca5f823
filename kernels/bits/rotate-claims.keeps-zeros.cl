kernel void keeps_zeros(global const uint *in, global int *holds)
{
    uint x = in[0];
    holds[0] = 1;
    for (uint k = 0; k < 32; k++)
        if (clz(rotate(x, k)) != clz(x))
            holds[0] = 0;
}
