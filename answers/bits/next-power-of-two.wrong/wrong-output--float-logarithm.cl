// A float cannot tell 2^24 + 1 from 2^24.
kernel void round_up_size(global const uint *size, global uint *room, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    room[i] = 1u << (int)ceil(log2((float)max(size[i], 1u)));
}
