__global__ void pull(const int *starts, const int *neighbours,
                     const int *before, int *after, int n, int depth)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v >= n)
        return;
    int level = before[v];
    if (level == -1) {
        int end = starts[v + 1];
        for (int k = starts[v]; k < end; k++) {
            if (before[neighbours[k]] == depth) {
                level = depth + 1;
                break;
            }
        }
    }
    after[v] = level;
}
