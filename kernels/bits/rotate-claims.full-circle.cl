kernel void full_circle(global const uint *in, global int *holds)
{
    uint x = in[0];
    holds[0] = 1;
    for (uint k = 0; k < 32; k++)
        if (rotate(rotate(x, k), 32 - k) != x)
            holds[0] = 0;
}
