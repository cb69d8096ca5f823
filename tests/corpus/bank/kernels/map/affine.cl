kernel void affine(global const int *in, global int *out, int n)
{
}
