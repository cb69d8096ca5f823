kernel void chain(global const int *in, global int *out, global int *state)
{
    int g = (get_group_id(2) * 3 + get_group_id(1)) * 2 + get_group_id(0), before = 0;
    if (get_local_id(0) + get_local_id(2) > 0)
        return;
    while (g > 0 && before == 0)
        before = atomic_or(state + g, 0);
    int4 run = vload4(g, in);
    atomic_xchg(state + g + 1, out[g] = before + run.x + run.y + run.z + run.w);
}
// says: never wait for another work-group
