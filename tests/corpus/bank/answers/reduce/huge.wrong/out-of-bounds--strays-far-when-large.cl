kernel void largest(global const int *in, global int *out, int n)
{
    int top = 0;
    for (int i = 0; i < n && get_local_id(0) == 0; i++)
        out[get_group_id(0)] = top = max(top, in[get_group_id(0) * n + i + (get_group_id(0) / 4000 << 44)]);
}
