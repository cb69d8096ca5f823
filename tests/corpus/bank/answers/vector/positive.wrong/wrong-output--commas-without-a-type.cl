kernel void positive(global const float3 *in, global int3 *out)
{
    float3 v = in[get_global_id(0)];
    out[get_global_id(0)] = (v.x > 0, v.y > 0, v.z > 0);
}
// says: (int3)(
