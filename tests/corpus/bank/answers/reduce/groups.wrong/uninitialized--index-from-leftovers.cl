kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    out[part[0] % 3] = get_global_id(0); // here
}
