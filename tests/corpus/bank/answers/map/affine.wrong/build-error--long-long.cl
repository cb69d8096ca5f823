kernel void affine(global const int *in, global int *out, int n)
{
    unsigned long long i = get_global_id(0); // here
}
// says: Use long or ulong
