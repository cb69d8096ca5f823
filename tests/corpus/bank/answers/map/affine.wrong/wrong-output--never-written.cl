kernel void affine(global const int *in, global int *out, int n)
{
    int result = 3 * in[min((int)get_global_id(0), n - 1)] + 1;
}
// says: It was never written
