// For a size of 1 the count is -1, which is taken as 31.
kernel void round_up_size(global const uint *size, global uint *room, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    uint wanted = max(size[i], 1u);
    room[i] = 2u << (31 - clz(wanted - 1));
}
