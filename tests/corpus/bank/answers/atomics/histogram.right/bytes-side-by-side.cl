kernel void histogram(global const uchar *in, global uint *bins, int n)
{
    local uchar keys[64];
    local int seen;
    int lid = get_local_id(0);
    seen = 0;
    keys[lid] = get_global_id(0) < n ? in[get_global_id(0)] & 15 : 16;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!(seen >> keys[lid] & 1))
        atomic_or(&seen, 1 << keys[lid]);
    barrier(CLK_LOCAL_MEM_FENCE);
    int16 same = 0;
    for (int k = 0; k < 4; k++)
        same -= convert_int16(vload16(k, keys)) == lid;
    int4 sums = same.lo.lo + same.lo.hi + same.hi.even + same.hi.odd;
    if (lid < 16 && seen >> lid & 1)
        atomic_add(bins + lid, sums.x + sums.y + sums.z + sums.w);
}
