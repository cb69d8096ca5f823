kernel void total(global const float *in, global float *out, int n)
{
    if (get_global_id(0) > 0)
        return;
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum += in[i];
    *out = sum;
}
