kernel void sort_out(global int *a, global int *b, global int *c, global int *d, int run)
{
    int i = get_global_id(0);
    int kind = i / run % 4;
    if (kind == 0)
        a[i] = i;
    else if (kind == 1)
        b[i] = i;
    else if (kind == 2)
        c[i] = i;
    else
        d[i] = i;
}
