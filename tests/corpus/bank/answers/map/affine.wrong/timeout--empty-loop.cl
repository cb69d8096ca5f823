kernel void affine(global const int *in, global int *out, int n)
{
    for (;;) // here
        ;
}
// says: This loop never ends
