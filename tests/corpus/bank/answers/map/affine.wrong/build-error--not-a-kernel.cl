void affine(global const int *in, global int *out, int n) {}
// says: no kernel named 'affine'
