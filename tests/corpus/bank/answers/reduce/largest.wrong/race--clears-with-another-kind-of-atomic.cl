kernel void largest(global const int *in, global int *out, int n)
{
    if (get_global_id(0) == 0)
        atomic_and(out, 0);
    if (get_global_id(0) < n)
        atomic_max(out, in[get_global_id(0)]);
}
