__global__ void stripes(int *out, int stripe)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i / stripe % 2 == 0)
        out[i] = 255;
    else
        out[i] = 0;
}
