kernel void mark(global int *out, int every)
{
    int i = get_global_id(0);
    if (i % every == 0)
        out[i] = 1;
}
