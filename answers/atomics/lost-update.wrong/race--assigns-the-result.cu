// Writes the old value back over the update.
__global__ void transfer(const int *from, const int *to, const int *amount,
                         int *balance, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    balance[from[i]] = atomicSub(&balance[from[i]], amount[i]);
    balance[to[i]] = atomicAdd(&balance[to[i]], amount[i]);
}
