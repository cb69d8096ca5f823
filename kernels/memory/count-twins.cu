__global__ void count_twins(const int *in, int *twins, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x;
    int start = i - tid;
    int size = min((int)blockDim.x, n - start); // the values in this block
    if (i < n) {
        int count = 0;
        for (int k = 0; k < size; k++)
            count += k != tid && in[start + k] == in[i];
        twins[i] = count;
    }
}
