kernel void share(global const int *in, global int *out)
{
    local int ours;
    int mine = 0;
    int i = get_global_id(0);
    if (get_local_id(0) == 2) {
        ours = in[i];
        mine = 100;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = ours + mine;
}
