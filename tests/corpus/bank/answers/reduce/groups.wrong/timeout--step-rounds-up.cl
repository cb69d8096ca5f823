kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int lid = get_local_id(0), i = get_global_id(0);
    part[lid] = i < n ? in[i] : 0;
    for (int step = get_local_size(0) / 2; step > 0; step = (step + 1) / 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < step)
            part[lid] += part[lid + step];
    }
    if (lid == 0)
        out[get_group_id(0)] = part[0];
}
// says: This loop never ends
