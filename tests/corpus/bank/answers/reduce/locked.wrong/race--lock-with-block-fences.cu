__global__ void total(const int *in, int *out, int *state, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    while (atomicCAS(state, 0, 1) != 0) {
    }
    __threadfence_block();
    *(volatile int *)out += in[i];
    __threadfence_block();
    atomicExch(state, 0);
}
