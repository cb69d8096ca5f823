kernel void positive(global const float3 *in, global int3 *out)
{
}
