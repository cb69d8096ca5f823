__global__ void follow(const int *next, int *place, int size, int hops,
                       int n)
{
    extern __shared__ int table[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int at = place[i];
    for (int hop = 0; hop < hops; hop++)
        at = next[at];
    place[i] = at;
}
