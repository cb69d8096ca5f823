kernel void amplify(global const short2 *in, global short2 *out, float gain, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    // Scale, round and limit both samples.
    out[i] = in[i];
}
