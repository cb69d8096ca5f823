kernel void to_seconds(global const int4 *span, global int *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int4 t = span[i];
    out[i] = ((t.x * 24 + t.y) * 60 + t.z) * 60 + t.w;
}
