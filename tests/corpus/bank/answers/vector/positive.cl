kernel void positive(global const float3 *in, global int3 *out)
{
    out[get_global_id(0)] = -(in[get_global_id(0)] > 0);
}
