__device__ int slope = 3;
__constant__ int offset = 1;

__global__ void affine(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        int y = slope * in[i];
        out[i] = y + offset;
    }
}
