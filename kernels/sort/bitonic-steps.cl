kernel void merge_steps(global const int *keys, global int *out, int last_gap)
{
    local int cell[8];
    int lid = get_local_id(0);
    int key = keys[lid];
    for (int gap = 4; gap >= last_gap; gap /= 2) {
        cell[lid] = key;
        barrier(CLK_LOCAL_MEM_FENCE);
        int other = cell[lid ^ gap];
        key = (lid & gap) == 0 ? min(key, other) : max(key, other);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[lid] = key;
}
