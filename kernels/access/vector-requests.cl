kernel void copy4(global const float4 *in, global float4 *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = in[i];
}
