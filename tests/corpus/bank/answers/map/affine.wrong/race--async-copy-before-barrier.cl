kernel void affine(global const int *in, global int *out, int n)
{
    local int tile[32];
    size_t start = get_group_id(0) * 32;
    if (get_global_id(0) < n)
        tile[get_local_id(0)] = 3 * in[get_global_id(0)] + 1; // there
    event_t copied = async_work_group_copy(out + start, tile, min((size_t)32, n - start), 0); // here
    wait_group_events(1, &copied);
}
