kernel void steps(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = in[i + 1] - in[i];
}
