kernel void negate(global const int *in, global int *out, int n)
{
    int k = get_global_id(0);
    int first = 4 * k;
    // TODO: this is right, but makes four loads and four stores where one of each will do.
    for (int i = first; i < min(first + 4, n); i++)
        out[i] = -in[i];
}
