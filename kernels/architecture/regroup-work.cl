uint mix_even(uint x)
{
    for (int round = 0; round < 4; round++)
        x = (x ^ (x >> 7)) * 40503u;
    return x;
}

uint mix_odd(uint x)
{
    for (int round = 0; round < 4; round++)
        x = (x + 977u) ^ (x << 5);
    return x;
}

kernel void scramble(global const uint *in, global uint *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    if (i % 2 == 0)
        out[i] = mix_even(in[i]);
    else
        out[i] = mix_odd(in[i]);
}
