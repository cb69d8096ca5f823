kernel void affine(global const int *in, global int *out, int n)
{
    if (get_global_id(0) < n)
        out[get_local_id(0)] = 3 * in[get_global_id(0)] + 1; // here
}
// says: different work-groups
