__global__ void ones_before(const unsigned long long *seats,
                            const int *place, int *ahead, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    unsigned long long below = (1ULL << place[i]) - 1;
    ahead[i] = __popcll(seats[i] & below);
}
