kernel void affine(global const int *in, global int *out, int n)
{
    int terms[3], i = get_global_id(0);
    if (i >= n)
        return;
    for (int k = 0; k <= 3; k++)
        terms[k] = in[i]; // here
    out[i] = terms[0] + terms[1] + terms[2] + 1;
}
// says: terms[3]
