// Two threads may both see -1.
__global__ void advance(const int *starts, const int *neighbours,
                        const int *frontier, int *level, int *next,
                        int *next_count, int count, int depth)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    int v = frontier[i];
    int end = starts[v + 1];
    for (int k = starts[v]; k < end; k++) {
        int w = neighbours[k];
        if (level[w] == -1) {
            level[w] = depth + 1;
            next[atomicAdd(next_count, 1)] = w;
        }
    }
}
