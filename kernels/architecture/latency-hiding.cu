__global__ void follow(const int *next, int *out, int steps)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int at = i;
    for (int step = 0; step < steps; step++)
        at = next[at];
    out[i] = at;
}
