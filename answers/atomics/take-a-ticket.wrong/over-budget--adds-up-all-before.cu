// Each thread adds up the lengths before its own.
__global__ void reserve(const int *length, int *start, int *used, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int before = 0;
    for (int k = 0; k < i; k++)
        before += max(length[k], 0);
    start[i] = length[i] > 0 ? before : -1;
    if (i == n - 1)
        used[0] = before + max(length[i], 0);
}
