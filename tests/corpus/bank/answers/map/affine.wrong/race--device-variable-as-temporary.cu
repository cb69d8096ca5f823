__device__ int slope = 3;
__device__ int y;
__constant__ int offset = 1;

__global__ void affine(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        y = slope * in[i];
        out[i] = y + offset;
    }
}
