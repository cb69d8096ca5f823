__global__ void sort_tiles(const int *in, int *out, int n)
{
    extern __shared__ int tile[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x, size = blockDim.x;
    tile[tid] = i < n ? in[i] : INT_MAX;
    __syncthreads();
    for (int run = 2; run <= size; run *= 2) {
        for (int gap = run / 2; gap > 0; gap /= 2) {
            int partner = tid ^ gap;
            if (tid < partner) {
                int a = tile[tid], b = tile[partner];
                bool rising = (tid & run) == 0;
                tile[tid] = rising ? min(a, b) : max(a, b);
                tile[partner] = rising ? max(a, b) : min(a, b);
            }
            __syncthreads();
        }
    }
    if (i < n)
        out[i] = tile[tid];
}
