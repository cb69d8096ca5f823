kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0), sum = 1;
    for (int k = 0; k < 3 && i < n; k++) {
        int term[2];
        term[k > 0] = in[i];
        sum += term[0]; // here
    }
    if (i < n)
        out[i] = sum;
}
