typedef struct { int terms[2]; int bias; } Sum;
kernel void affine(global const int *in, global int *out, int n)
{
    Sum sum = {{0, 0}, 0};
    int i = get_global_id(0);
    sum.terms[2] = 1; // here
    if (i < n)
        out[i] = 3 * in[i] + sum.bias;
}
