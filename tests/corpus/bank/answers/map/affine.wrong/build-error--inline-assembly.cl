kernel void affine(global const int *in, global int *out, int n)
{
    __asm__ volatile("nop"); // here
}
// says: inline assembly
