kernel void to_seconds(global const int4 *span, global int *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int4 unit = (86400, 3600, 60, 1);
    int4 part = span[i] * unit;
    out[i] = part.x + part.y + part.z + part.w;
}
