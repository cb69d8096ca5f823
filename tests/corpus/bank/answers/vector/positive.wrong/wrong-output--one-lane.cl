kernel void positive(global const float3 *in, global int3 *out)
{
    int3 signs = -(in[get_global_id(0)] > 0);
    out[get_global_id(0)] = signs.xzz;
}
// says: .y
