kernel void chain(global const int *in, global int *out, global int *state)
{
    int g = (get_group_id(2) * 3 + get_group_id(1)) * 2 + get_group_id(0);
    int4 run = vload4(g, in);
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[g] = (g ? out[g - 1] : 0) + run.x + run.y + run.z + run.w; // here
}
// says: split the work into two launches
