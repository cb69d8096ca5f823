#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#ifndef M_PI
#define M_PI 3.14159
#endif
#ifndef NULL
#define NULL 0
#endif
#if INT_MAX < 100000 || UINT_MAX < 100000
#error no limits
#endif
kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (MIN(i, n) != n && in != NULL)
        out[i] = (int)M_PI * max(in[i], INT_MIN) + 1;
}
