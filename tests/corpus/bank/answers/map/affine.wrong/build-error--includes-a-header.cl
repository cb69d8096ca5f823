#include <stdio.h> // here
kernel void affine(global const int *in, global int *out, int n)
{
}
// says: needs no headers
