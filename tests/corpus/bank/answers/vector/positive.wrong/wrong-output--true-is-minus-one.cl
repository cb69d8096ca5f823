kernel void positive(global const float3 *in, global int3 *out)
{
    out[get_global_id(0)] = in[get_global_id(0)] > 0;
}
// says: -1 where 1 is wanted
