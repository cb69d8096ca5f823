kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    out[i] = 3 * in[i] + 1; // here
}
// says: Work-item 100 reads in[100], but the last element is in[99].
// says: Compare the index with the size
