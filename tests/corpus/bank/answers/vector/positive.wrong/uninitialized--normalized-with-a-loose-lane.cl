kernel void positive(global const float3 *in, global int3 *out)
{
    float4 v;
    v.xyz = in[get_global_id(0)];
    out[get_global_id(0)] = -(normalize(v).xyz > 0);
}
