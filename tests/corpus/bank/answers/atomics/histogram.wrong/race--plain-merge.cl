kernel void histogram(global const uchar *in, global uint *bins, int n)
{
    local uint own[16];
    int lid = get_local_id(0);
    own[lid % 16] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < n)
        atomic_inc(own + in[get_global_id(0)] % 16);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < 16)
        bins[lid] += own[lid]; // here
}
// says: different work-groups
