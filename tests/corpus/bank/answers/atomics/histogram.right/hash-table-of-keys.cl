kernel void histogram(global const uchar *in, global uint *bins, int n)
{
    local int keys[32];
    local uint counts[32];
    int lid = get_local_id(0);
    keys[lid % 32] = -1;
    counts[lid % 32] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < n) {
        int key = in[get_global_id(0)] & 15, slot = key % 5;
        for (;; slot++) {
            int found = keys[slot];
            if (found == -1)
                found = atomic_cmpxchg(&keys[slot], -1, key);
            if (found == -1 || found == key)
                break;
        }
        atomic_inc(&counts[slot]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < 32 && counts[lid])
        atomic_add(&bins[keys[lid]], counts[lid]);
}
