kernel void largest(global const int *in, global int *out, int n)
{
    local int beaten;
    int top = 0;
    in += get_group_id(0) * n;
    beaten = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (max(in[get_local_id(0)], in[get_local_id(0) + 64]) > in[0])
        beaten = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < (beaten ? n : 1) && get_local_id(0) == 0; i++)
        out[get_group_id(0)] = top = max(top, in[i]);
}
