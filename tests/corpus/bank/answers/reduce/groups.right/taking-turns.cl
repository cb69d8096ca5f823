kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    for (int turn = 0; turn < get_local_size(0); turn++) {
        if (turn == get_local_id(0) && get_global_id(0) < n)
            part[0] = (turn ? part[0] : 0) + in[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (get_local_id(0) > 0)
        return;
    out[get_group_id(0)] = part[0];
}
