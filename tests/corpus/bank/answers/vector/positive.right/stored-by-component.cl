kernel void positive(global const float3 *in, global int3 *out)
{
    size_t i = get_global_id(0);
    out[i].x = in[i].x > 0;
    out[i].yz = in[i].yz > 0 ? 1 : 0;
}
