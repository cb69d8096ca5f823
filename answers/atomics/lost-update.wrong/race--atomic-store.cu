// The store is atomic, but the read before it is a step of its own.
__global__ void transfer(const int *from, const int *to, const int *amount,
                         int *balance, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    atomicExch(&balance[from[i]], balance[from[i]] - amount[i]);
    atomicExch(&balance[to[i]], balance[to[i]] + amount[i]);
}
