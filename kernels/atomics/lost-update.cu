__global__ void transfer(const int *from, const int *to, const int *amount,
                         int *balance, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    balance[from[i]] -= amount[i];
    balance[to[i]] += amount[i];
}
