__global__ void add_bonus(const int *score, const int *bonus, int *out,
                          int n)
{
    int i = threadIdx.x;
    if (i < n)
        out[i] = score[i] + bonus[blockIdx.x];
}
