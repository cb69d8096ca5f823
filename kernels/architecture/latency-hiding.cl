kernel void follow(global const int *next, global int *out, int steps)
{
    int i = get_global_id(0);
    int at = i;
    for (int step = 0; step < steps; step++)
        at = next[at];
    out[i] = at;
}
