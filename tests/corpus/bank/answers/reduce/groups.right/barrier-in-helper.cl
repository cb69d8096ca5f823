void sync(void) { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }
int fold(local int *part, int value)
{
    size_t me = get_local_id(0), width = get_local_size(0);
    part[me] = value;
    sync();
    while (width >>= 1) {
        int other = me < width ? part[me + width] : 0;
        sync();
        part[me] += other;
        sync();
    }
    return part[0];
}
kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    out[get_group_id(0)] = fold(part, get_global_id(0) < n ? in[get_global_id(0)] : 0);
}
