kernel void tile_of(global int *out, int row)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    int tile = get_group_id(1) * get_num_groups(0) + get_group_id(0);
    if (y == row)
        out[x] = tile;
}
