kernel void pick(global const int4 *in, global const uint8 *mask,
                 global int8 *out)
{
    out[0] = shuffle(in[0], mask[0]);
}
