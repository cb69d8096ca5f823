// Gives the power above the size, so 8 becomes 16.
kernel void round_up_size(global const uint *size, global uint *room, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    room[i] = 1u << (32 - clz(size[i]));
}
