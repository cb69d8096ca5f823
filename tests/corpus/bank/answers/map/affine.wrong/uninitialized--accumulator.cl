kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0), sum;
    if (i >= n)
        return;
    for (int k = 0; k < 3; k++)
        sum += in[i]; // here
    out[i] = sum + 1;
}
// says: `sum` is used while it has no value
