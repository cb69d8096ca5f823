kernel void largest(global const int *in, global int *out, int n)
{
    if (get_local_id(0) > 0)
        return;
    int top = 0;
    for (int i = 0; i < n; i++)
        top = max(top, in[get_group_id(0) * n + i]);
    out[get_group_id(0)] = top;
}
