__global__ void expand(const int *tails, const int *heads, const int *level,
                       int *reached, int depth)
{
    int e = blockIdx.x * blockDim.x + threadIdx.x;
    int from = tails[e], to = heads[e];
    if (level[from] == depth)
        reached[to] = 1;
}

__global__ void settle(const int *reached, int *level, int depth)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (reached[v] && level[v] == -1)
        level[v] = depth + 1;
}
