__global__ void one_load(const float *a, float *c, int k)
{
    int tx = threadIdx.x, ty = threadIdx.y;
    c[ty * 64 + tx] = a[ty * 64 + k];
}
