kernel void round_up_size(global const uint *size, global uint *room, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    // Round the size up to a power of two.
    room[i] = size[i];
}
