kernel void halve(global float *data, int n)
{
    int i = get_global_id(0);
    if (i < n)
        data[i] *= 0.5f;
}
