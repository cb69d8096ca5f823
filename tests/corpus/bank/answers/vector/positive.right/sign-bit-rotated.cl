kernel void positive(global const float3 *in, global int3 *out)
{
    uint3 bits = as_uint3(in[get_global_id(0)]);
    out[get_global_id(0)] = as_int3(~(bits << 1 | bits >> 31) & 1);
}
