__global__ void sort_out(int *a, int *b, int *c, int *d, int run)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int kind = i / run % 4;
    if (kind == 0)
        a[i] = i;
    else if (kind == 1)
        b[i] = i;
    else if (kind == 2)
        c[i] = i;
    else
        d[i] = i;
}
