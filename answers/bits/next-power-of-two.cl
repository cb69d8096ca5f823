kernel void round_up_size(global const uint *size, global uint *room, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    uint wanted = max(size[i], 1u);
    room[i] = 1u << (32 - clz(wanted - 1));
}
