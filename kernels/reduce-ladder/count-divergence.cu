__global__ void one_round(int *part, int step)
{
    int t = threadIdx.x;
    if (t % (2 * step) == 0)
        part[t] += part[t + step];
}
