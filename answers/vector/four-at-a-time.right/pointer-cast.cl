kernel void negate(global const int *in, global int *out, int n)
{
    int k = get_global_id(0);
    int first = 4 * k;
    if (k < n / 4)
        ((global int4 *)out)[k] = -((global const int4 *)in)[k];
    else
        for (int i = first; i < n; i++)
            out[i] = -in[i];
}
