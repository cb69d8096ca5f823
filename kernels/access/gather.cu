__global__ void gather(const int *where, const int *table, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int j = where[i];
    out[i] = table[j];
}
