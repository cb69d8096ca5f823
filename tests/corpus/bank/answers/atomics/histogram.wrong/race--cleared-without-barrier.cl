kernel void histogram(global const uchar *in, global uint *bins, int n)
{
    local uint own[16];
    int lid = get_local_id(0);
    if (lid < 16)
        own[lid] = 0;
    if (get_global_id(0) < n)
        atomic_inc(own + in[get_global_id(0)] % 16);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < 16)
        atomic_add(bins + lid, own[lid]);
}
