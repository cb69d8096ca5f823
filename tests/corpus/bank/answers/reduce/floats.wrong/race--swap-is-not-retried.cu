__device__ void add(float *address, float x)
{
    int *bits = (int *)address, old = *bits, assumed;
    do {
        assumed = old;
        old = atomicCAS(bits, assumed, __float_as_int(x + __int_as_float(assumed)));
    } while (false);
}

__global__ void total(const float *in, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        add(out, in[i]);
}
