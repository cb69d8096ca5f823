__global__ void merge_steps(const int *keys, int *out, int last_gap)
{
    __shared__ int cell[8];
    int tid = threadIdx.x;
    int key = keys[tid];
    for (int gap = 4; gap >= last_gap; gap /= 2) {
        cell[tid] = key;
        __syncthreads();
        int other = cell[tid ^ gap];
        key = (tid & gap) == 0 ? min(key, other) : max(key, other);
        __syncthreads();
    }
    out[tid] = key;
}
