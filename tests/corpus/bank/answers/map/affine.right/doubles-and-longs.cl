#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void affine(global const int *in, global int *out, int n)
{
    const long i = get_global_id(0);
    if (i < n)
        out[i] = (int)round(fma((double)in[i], 3.0, 1.0)) + (int)((1ULL << 40) >> 41);
}
