__global__ void find_starts(const int *rows, int *row_starts, int entries,
                            int height)
{
    int first = blockIdx.x * blockDim.x + threadIdx.x;
    for (int r = first; r <= height; r += gridDim.x * blockDim.x) {
        int low = 0, high = entries;
        while (low < high) {
            int middle = (low + high) / 2;
            if (rows[middle] < r)
                low = middle + 1;
            else
                high = middle;
        }
        row_starts[r] = low;
    }
}
