#define STEP(k) if (size > k) { if (lid < k) part[lid] += part[lid + k]; barrier(CLK_LOCAL_MEM_FENCE); }
kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    const int lid = get_local_id(0), size = get_local_size(0);
    if (get_group_id(0) * size >= n)
        return;
    part[lid] = 0;
    if (get_global_id(0) < n)
        part[lid] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    STEP(64) STEP(32) STEP(16) STEP(8) STEP(4) STEP(2) STEP(1)
    if (!lid)
        out[get_group_id(0)] = *part;
}
