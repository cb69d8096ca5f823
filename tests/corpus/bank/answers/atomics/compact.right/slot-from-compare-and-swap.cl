kernel void keep(global const int *in, global int *out, global int *count, int n)
{
    int i = get_global_id(0), slot;
    if (i >= n || in[i] <= 0)
        return;
    do
        slot = *count;
    while (atomic_cmpxchg(count, slot, slot + 1) != slot);
    out[slot] = in[i];
}
