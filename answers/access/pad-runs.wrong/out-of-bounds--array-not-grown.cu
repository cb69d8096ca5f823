// One word is left unused after every 32.
#define PADDED(j) ((j) + (j) / 32)

__global__ void run_sums(const int *in, int *out)
{
    __shared__ int s[512];
    int t = threadIdx.x;
    int g = blockIdx.x;
    for (int j = t; j < 512; j += 64)
        s[PADDED(j)] = in[g * 512 + j];
    __syncthreads();
    int sum = 0;
    for (int k = 0; k < 8; k++)
        sum += s[PADDED(8 * t + k)];
    out[g * 64 + t] = sum;
}
