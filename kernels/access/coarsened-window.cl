kernel void sum3(global const int *in, global int *out, int rows)
{
    int x = get_global_id(0);
    int strip = get_global_id(1);
    int first = strip * rows;
    int a = in[first * 32 + x];
    int b = in[(first + 1) * 32 + x];
    for (int y = first; y < first + rows; y++) {
        int c = in[(y + 2) * 32 + x];
        out[y * 32 + x] = a + b + c;
        a = b;
        b = c;
    }
}
