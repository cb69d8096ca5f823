__global__ void sort(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int value = in[i], rank = 0;
    for (int j = 0; j < n; j++) {
        int there = in[j];
        rank += there < value || (there == value && j < i);
    }
    out[rank] = value;
}
