// Copies the highest one into every lower bit, then adds 1.
kernel void round_up_size(global const uint *size, global uint *room, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    uint x = size[i] ? size[i] - 1 : 0;
    for (int step = 1; step < 32; step *= 2)
        x |= x >> step;
    room[i] = x + 1;
}
