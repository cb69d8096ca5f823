__global__ void find_starts(const int *rows, int *row_starts, int entries,
                            int height)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k > entries)
        return;
    int before = k > 0 ? rows[k - 1] : -1;
    int here = k < entries ? rows[k] : height;
    for (int r = before + 1; r <= here; r++)
        row_starts[r] = k;
}
