// A float cannot hold the square of 4097.
kernel void squares(global int *out)
{
    int i = get_global_id(0);
    out[i] = pow((float)i, 2.0f);
}
