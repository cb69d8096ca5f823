kernel void reverse_pieces(global int *data, local int *tile, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0);
    int size = min((int)get_local_size(0), n - (i - lid));
    if (i < n)
        tile[lid] = data[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n)
        data[i] = tile[size - 1 - lid];
}
