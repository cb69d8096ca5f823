kernel void affine(global const int *in, global int *out, int n)
{
    local int tile[32];
    size_t start = get_group_id(0) * 32;
    event_t copied = async_work_group_copy(tile, in + start, min((size_t)32, n - start), 0); // there
    if (get_global_id(0) < n)
        out[get_global_id(0)] = 3 * tile[get_local_id(0)] + 1; // here
}
