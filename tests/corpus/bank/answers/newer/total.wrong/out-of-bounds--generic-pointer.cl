int next(const int *from, int i) { return from[i + 1]; } // here
kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    local int tile[64];
    tile[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_fetch_add_explicit((global atomic_int *)out, next(tile, get_local_id(0)), memory_order_relaxed);
}
// says: tile[64]
