kernel void scale_add(global const int *a, global const int *b,
                      global int *out, int k)
{
    int i = get_global_id(0);
    out[i] = k * (a[i] + b[i]);
}
