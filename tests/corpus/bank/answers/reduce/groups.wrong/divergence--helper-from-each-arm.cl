void post(local int *part, int value) { part[get_local_id(0)] = value; barrier(CLK_LOCAL_MEM_FENCE); }
kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int total = 0;
    if (get_global_id(0) < n)
        post(part, in[get_global_id(0)]);
    else
        post(part, 0);
    for (int k = 0; k < get_local_size(0); k++)
        total += part[k];
    out[get_group_id(0)] = total;
}
// says: the call on line 8, and they from line 6
