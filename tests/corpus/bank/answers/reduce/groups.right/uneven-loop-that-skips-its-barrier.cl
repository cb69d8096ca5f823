kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int lid = get_local_id(0), total = 0;
    part[lid] = get_global_id(0) < n ? in[get_global_id(0)] : 0;
    for (int pass = 0; pass < 2; pass++)
        for (int k = pass ? 0 : lid % 3; k < 2; k++)
            if (pass)
                barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < get_local_size(0); k++)
        total += part[k];
    out[get_group_id(0)] = total;
}
