__global__ void total(const int *in, int *out, int *state, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x % 16 || i >= n)
        return;
    int x = 0;
    for (int k = i; k < min(i + 16, n); k++)
        x += in[k];
    int ticket = atomicAdd(&state[0], 1);
    while (atomicAdd(&state[1], 0) != ticket) {
    }
    __threadfence();
    *out += x;
    __threadfence();
    atomicAdd(&state[1], 1);
}
