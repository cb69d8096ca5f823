__global__ void add_bonus(const int *score, const int *bonus, int *out,
                          int n)
{
    int block = blockIdx.x;
    int i = block * gridDim.x + threadIdx.x;
    if (i < n)
        out[i] = score[i] + bonus[block];
}
