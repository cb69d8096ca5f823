int triple(int x);
kernel void affine(global const int *in, global int *out, int n)
{
    out[0] = triple(in[0]); // here
}
// says: never defined
