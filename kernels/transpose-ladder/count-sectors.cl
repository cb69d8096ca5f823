kernel void store_turned(global int *out)
{
    int tx = get_local_id(0), ty = get_local_id(1);
    out[tx * 64 + ty] = 1;
}
