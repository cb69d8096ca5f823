__global__ void reverse_pieces(int *data, int n)
{
    extern __shared__ int tile[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x;
    int size = min((int)blockDim.x, n - (i - tid));
    if (i >= n)
        return;
    tile[tid] = data[i];
    __syncthreads();
    data[i] = tile[size - 1 - tid];
}
