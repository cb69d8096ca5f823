kernel void sized_by_argument(global int *out, int n)
{
    local int tile[n];
    tile[0] = n;
    out[0] = tile[0];
}
