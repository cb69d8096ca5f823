kernel void drop_header(global const int *in, global int *out, int skip)
{
    int i = get_global_id(0);
    out[i] = in[skip + i];
}
