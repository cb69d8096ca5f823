__global__ void radix_pass(const int *keys, int *out, int shift)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int mine = (keys[i] >> shift) & 3;
    int rank = 0;
    for (int j = 0; j < 6; j++) {
        int other = (keys[j] >> shift) & 3;
        if (other < mine || (other == mine && j < i))
            rank++;
    }
    out[rank] = keys[i];
}
