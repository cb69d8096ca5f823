kernel void affine(global const int *in, global int *out, int n)
{
    local int tile[32];
    size_t start = get_group_id(0) * 32, count = min((size_t)32, n - start);
    event_t copied = async_work_group_copy(tile, in + start, count, 0);
    prefetch(in, 1);
    wait_group_events(1, &copied);
    if (get_local_id(0) < count)
        tile[get_local_id(0)] = 3 * tile[get_local_id(0)] + 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    copied = async_work_group_strided_copy(out + start, tile, count, 1, 0);
    wait_group_events(1, &copied);
}
