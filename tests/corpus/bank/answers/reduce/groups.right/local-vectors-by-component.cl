kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    local int4 quads[16];
    int lid = get_local_id(0), x = get_global_id(0) < n ? in[get_global_id(0)] : 0;
    switch (lid % 4) {
    case 0: quads[lid / 4].x = x; break;
    case 1: quads[lid / 4].y = x; break;
    case 2: quads[lid / 4].z = x; break;
    case 3: quads[lid / 4].w = x; break;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    int4 total = 0;
    for (int k = 0; k < get_local_size(0) / 4; k++)
        total += quads[k];
    out[get_group_id(0)] = total.x + total.y + total.z + total.w;
}
