kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    local int busy;
    int lid = get_local_id(0);
    part[lid] = get_global_id(0) < n ? in[get_global_id(0)] : 0;
    for (int step = get_local_size(0) / 2;; step /= 2) {
        busy = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < step) {
            part[lid] += part[lid + step];
            busy = 1;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        bool again = busy;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (!again)
            break;
    }
    if (lid == 0)
        out[get_group_id(0)] = part[0];
}
