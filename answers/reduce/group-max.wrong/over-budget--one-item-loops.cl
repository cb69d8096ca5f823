// Work-item 0 goes through all the cells alone.
kernel void group_max(global const int *in, global int *out, local int *part, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0);
    part[lid] = i < n ? in[i] : INT_MIN;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid == 0) {
        int largest = INT_MIN;
        for (int k = 0; k < get_local_size(0); k++)
            largest = max(largest, part[k]);
        out[get_group_id(0)] = largest;
    }
}
