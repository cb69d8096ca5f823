// An empty row gets no start.
__global__ void find_starts(const int *rows, int *row_starts, int entries,
                            int height)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k > entries)
        return;
    int before = k > 0 ? rows[k - 1] : -1;
    int here = k < entries ? rows[k] : height;
    if (here != before)
        row_starts[here] = k;
}
