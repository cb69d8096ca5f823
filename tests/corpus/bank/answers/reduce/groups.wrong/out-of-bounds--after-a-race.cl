kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int lid = get_local_id(0), k = 0;
    part[lid] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    part[lid] = lid == get_local_size(0) - 1;
    while (!part[k] && k <= get_local_size(0)) // here
        k++;
}
// says: in no guaranteed order
