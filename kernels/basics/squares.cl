kernel void squares(global int *out)
{
    int i = get_global_id(0);
    out[i] = 0; // TODO: store the square of i in place of 0.
}
