kernel void Affine(global const int *in, global int *out, int n) {}
// says: no kernel named 'affine'
// says: kernel void affine(global int *in, global int *out, int)
