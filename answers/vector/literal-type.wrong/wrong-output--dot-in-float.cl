// A float cannot hold every count of seconds beyond 194 days.
kernel void to_seconds(global const int4 *span, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = dot(convert_float4(span[i]), (float4)(86400, 3600, 60, 1));
}
