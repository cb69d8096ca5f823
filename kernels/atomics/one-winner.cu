__global__ void sit_down(const int *wants, int *seats, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int found = atomicCAS(&seats[wants[i]], 0, i + 1);
    if (found == 0)
        atomicAdd(&out[0], 1);
    else
        atomicAdd(&out[1], 1);
}
