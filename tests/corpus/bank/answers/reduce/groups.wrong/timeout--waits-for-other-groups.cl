kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    if (get_global_id(0) == 0) {
        atomic_xchg(out, 0);
        while (atomic_or(out, 0) == 0)
            ;
    }
}
// says: This loop never ends
