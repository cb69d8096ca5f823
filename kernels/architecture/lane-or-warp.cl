kernel void stripes(global int *out, int stripe)
{
    int i = get_global_id(0);
    if (i / stripe % 2 == 0)
        out[i] = 255;
    else
        out[i] = 0;
}
