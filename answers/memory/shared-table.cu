__global__ void follow(const int *next, int *place, int size, int hops,
                       int n)
{
    extern __shared__ int table[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = threadIdx.x; k < size; k += blockDim.x)
        table[k] = next[k];
    __syncthreads();
    if (i >= n)
        return;
    int at = place[i];
    for (int hop = 0; hop < hops; hop++)
        at = table[at];
    place[i] = at;
}
