int memcpy(int x) { return 3 * x; }
int memset(int x) { return x + 1; }
kernel void affine(global const int *in, global int *out, int n)
{
    typedef struct { int values[40]; } Block;
    Block zeros = {0}, copy = zeros;
    int i = get_global_id(0);
    if (i < n)
        out[i] = memset(memcpy(in[i])) + copy.values[i % 40];
}
