kernel void pass_round(global const int *in, global int *out)
{
    local int seat[4];
    int lid = get_local_id(0);
    int held = in[lid];
    for (int turn = 0; turn < 2; turn++) {
        seat[lid] = held;
        barrier(CLK_LOCAL_MEM_FENCE);
        held = seat[(lid + 1) % 4];
    }
    out[lid] = held;
}
