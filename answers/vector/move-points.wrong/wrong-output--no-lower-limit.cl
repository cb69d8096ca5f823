kernel void move(global const int2 *position, global const int2 *velocity,
                 global int2 *out, int time, int2 corner, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    out[i] = min(position[i] + time * velocity[i], corner);
}
