kernel void affine(global const int *in, global int *out, int n)
{
    local int tile[32];
    event_t copied = async_work_group_copy(tile, in + get_group_id(0) * 32, 32, 0); // here
    wait_group_events(1, &copied);
    if (get_global_id(0) < n)
        out[get_global_id(0)] = 3 * tile[get_local_id(0)] + 1;
}
