kernel void largest(global const int *in, global int *out, int n)
{
    int mine = get_global_id(0) < n ? in[get_global_id(0)] : 0, old;
    while ((old = atomic_xchg(out, mine)) > mine)
        mine = old;
}
