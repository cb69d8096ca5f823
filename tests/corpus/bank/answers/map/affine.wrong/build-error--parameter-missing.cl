kernel void affine(global const int *in, global int *out) {}
// says: takes 2 parameters
