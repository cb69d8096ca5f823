kernel void affine(global const int *in, global int *out, size_t n) {} // here
