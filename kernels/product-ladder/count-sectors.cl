kernel void one_load(global const float *a, global float *c, int k)
{
    int tx = get_local_id(0), ty = get_local_id(1);
    c[ty * 64 + tx] = a[ty * 64 + k];
}
