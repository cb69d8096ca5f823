kernel void down_sweep(global const int *tree, global int *out)
{
    local int cell[8];
    int lid = get_local_id(0);
    cell[lid] = lid == 7 ? 0 : tree[lid];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 4; step > 0; step /= 2) {
        if ((lid + 1) % (2 * step) == 0) {
            int left = cell[lid - step];
            cell[lid - step] = cell[lid];
            cell[lid] += left;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[lid] = cell[lid];
}
