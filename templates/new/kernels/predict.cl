kernel void quiz(global const int *in, global int *out)
{
    const int i = get_global_id(0);
    out[i] = in[3 - i] + i;
}
