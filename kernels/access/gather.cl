kernel void gather(global const int *where, global const int *table, global int *out)
{
    int i = get_global_id(0);
    int j = where[i];
    out[i] = table[j];
}
