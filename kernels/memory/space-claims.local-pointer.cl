kernel void local_pointer(global int *out, int n)
{
    local int tile[64];
    local int *p = tile + get_local_id(0);
    *p = n;
    out[get_global_id(0)] = *p;
}
