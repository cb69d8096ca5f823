__global__ void expand(const int *starts, const int *neighbours,
                       const int *level, int *reached, int n, int depth)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v >= n || level[v] != depth)
        return;
    int end = starts[v + 1];
    for (int k = starts[v]; k < end; k++)
        reached[neighbours[k]] = 1;
}

__global__ void settle(const int *reached, int *level, int n, int depth)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v < n && reached[v] && level[v] == -1)
        level[v] = depth + 1;
}
