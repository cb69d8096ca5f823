kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int i = get_global_id(0);
    part[i] = i < n ? in[i] : 0; // here
}
// says: part[64]
// says: get_local_id
