kernel void largest(global const int *in, global int *out, int n)
{
    if (get_global_id(0) == 0)
        out[0] = 0; // there
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_global_id(0) < n)
        atomic_max(out, in[get_global_id(0)]); // here
}
// says: different work-groups
