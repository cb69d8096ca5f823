__global__ void down_sweep(const int *tree, int *out)
{
    __shared__ int cell[8];
    int tid = threadIdx.x;
    cell[tid] = tid == 7 ? 0 : tree[tid];
    __syncthreads();
    for (int step = 4; step > 0; step /= 2) {
        if ((tid + 1) % (2 * step) == 0) {
            int left = cell[tid - step];
            cell[tid - step] = cell[tid];
            cell[tid] += left;
        }
        __syncthreads();
    }
    out[tid] = cell[tid];
}
