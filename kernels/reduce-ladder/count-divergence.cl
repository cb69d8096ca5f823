kernel void one_round(global int *part, int step)
{
    int t = get_local_id(0);
    if (t % (2 * step) == 0)
        part[t] += part[t + step];
}
