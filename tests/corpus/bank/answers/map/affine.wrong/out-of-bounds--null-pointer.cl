kernel void affine(global const int *in, global int *out, int n)
{
    global int *to = 0;
    if (get_global_id(0) < n)
        to[get_global_id(0)] = 1; // here
}
