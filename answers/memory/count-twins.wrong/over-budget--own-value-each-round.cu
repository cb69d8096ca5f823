// Has a tile, but loads in[i] again in every round.
__global__ void count_twins(const int *in, int *twins, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x;
    int start = i - tid;
    int size = min((int)blockDim.x, n - start); // the values in this block
    __shared__ int tile[64];
    if (i < n)
        tile[tid] = in[i];
    __syncthreads();
    if (i >= n)
        return;
    int count = 0;
    for (int k = 0; k < size; k++)
        count += k != tid && tile[k] == in[i];
    twins[i] = count;
}
