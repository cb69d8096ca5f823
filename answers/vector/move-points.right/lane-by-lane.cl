kernel void move(global const int2 *position, global const int2 *velocity,
                 global int2 *out, int time, int2 corner, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    out[i].x = min(max(position[i].x + time * velocity[i].x, 0), corner.x);
    out[i].y = min(max(position[i].y + time * velocity[i].y, 0), corner.y);
}
