int fetch(const int *from) { return *from; }
kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    local int tile[64];
    int own = in[get_global_id(0)];
    const int t = get_local_id(0);
    tile[t] = own;
    const int *from = t % 3 == 0 ? (const int *)&own : t % 3 == 1 ? (const int *)&tile[t] : in + get_global_id(0);
    const bool is_placed = (to_private(from) != NULL) == (t % 3 == 0) &&
                           (to_local(from) != NULL) == (t % 3 == 1) &&
                           (to_global(from) != NULL) == (t % 3 == 2);
    atomic_fetch_add_explicit((global atomic_int *)out, is_placed ? fetch(from) : 1000, memory_order_relaxed);
}
