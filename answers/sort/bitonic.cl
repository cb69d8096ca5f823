kernel void sort_tiles(global const int *in, global int *out, local int *tile,
                       int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    tile[lid] = i < n ? in[i] : INT_MAX;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int run = 2; run <= size; run *= 2) {
        for (int gap = run / 2; gap > 0; gap /= 2) {
            int partner = lid ^ gap;
            if (lid < partner) {
                int a = tile[lid], b = tile[partner];
                bool rising = (lid & run) == 0;
                tile[lid] = rising ? min(a, b) : max(a, b);
                tile[partner] = rising ? max(a, b) : min(a, b);
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    if (i < n)
        out[i] = tile[lid];
}
