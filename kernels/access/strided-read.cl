kernel void sample(global const int *in, global int *out, int stride)
{
    int i = get_global_id(0);
    out[i] = in[i * stride];
}
