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
    // The first warp takes the even cells of the work-group, and the second the odd ones.
    int warp = get_local_id(0) / 32, lane = get_local_id(0) % 32;
    int i = get_group_id(0) * 64 + 2 * lane + warp;
    if (i >= n)
        return;
    if (i % 2 == 0)
        out[i] = mix_even(in[i]);
    else
        out[i] = mix_odd(in[i]);
}
