constant int slopes[2][2] = {{0, 1}, {2, 3}};
constant struct { short a; int b; } pair = {7, 1};
constant char text[] = "0123";
constant int *constant row = slopes[1];
kernel void affine(global const int *in, global int *out, int n)
{
    const int own[] = {5, 1, 3};
    int zeros[8] = {0};
    int i = get_global_id(0);
    if (i < n)
        out[i] = row[1] * in[i] + pair.b * own[1] + zeros[i % 8] + (text[3] - '3');
}
