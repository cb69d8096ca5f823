// Both converted values are made under one branch and used under another.
kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    const double low = (float)(in[i] & 0xFF);
    const float one = (float)(low - (in[i] & 0xFF) + 1);
    if (i % 3)
        out[i] = 3 * (in[i] - (in[i] & 0xFF)) + (int)(3 * low) + (int)one;
    else
        out[i] = 3 * in[i] + (int)one;
}
