int place(int3 p, int3 size)
{
    p = clamp(p, (int3)0, size - 1);
    return (p.z * size.y + p.y) * size.x + p.x;
}
kernel void around(global const short *in, global short *out, int3 size)
{
    int3 p = (int3)(get_global_id(0), get_global_id(1), get_global_id(2)), step = (int3)(1, 0, 0);
    if (any(p >= size))
        return;
    short sum = 0;
    for (int axis = 0; axis < 3; axis++, step = step.zxy)
        sum += in[place(p + step, size)] + in[place(p - step, size)];
    out[place(p, size)] = sum;
}
