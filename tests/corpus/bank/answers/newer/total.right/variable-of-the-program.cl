global int scale = 8, kept[320];
kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    const int i = get_global_id(0);
    kept[i] = in[i] * scale;
    atomic_fetch_add_explicit((global atomic_int *)out, kept[i] >> ctz(scale), memory_order_relaxed);
}
