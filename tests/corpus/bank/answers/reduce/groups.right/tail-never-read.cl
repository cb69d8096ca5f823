kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int lid = get_local_id(0);
    int count = min((int)get_local_size(0), n - (int)(get_group_id(0) * get_local_size(0)));
    if (lid < count)
        part[lid] = in[get_global_id(0)];
    do {
        int upper = (count + 1) / 2;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid + upper < count)
            part[lid] += part[lid + upper];
        count = upper;
    } while (count > 1);
    if (lid == 0)
        out[get_group_id(0)] = part[0];
}
