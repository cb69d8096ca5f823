kernel void total(global const float *in, global float *out, int n)
{
    float sum = 0;
    for (int i = 0; i < n && get_global_id(0) == 0; i++)
        *out = sum += floor(in[i] * 1024) / 1024;
}
// says: close
