__global__ void transfer(const int *from, const int *to, const int *amount,
                         int *balance, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    atomicSub(&balance[from[i]], amount[i]);
    atomicAdd(&balance[to[i]], amount[i]);
}
