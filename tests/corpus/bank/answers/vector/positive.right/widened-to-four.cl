kernel void positive(global const float3 *in, global int3 *out)
{
    float4 wide = (float4)(fabs(in[get_global_id(0)]), 1.0f), given;
    given.xyz = in[get_global_id(0)];
    out[get_global_id(0)] = select((int4)0, (int4)1, given == wide).xyz;
}
