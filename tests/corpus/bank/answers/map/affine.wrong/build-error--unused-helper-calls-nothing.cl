int missing(int x);
int unused(int x) { return missing(x); } // here
kernel void affine(global const int *in, global int *out, int n)
{
}
