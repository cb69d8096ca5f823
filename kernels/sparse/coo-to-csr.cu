__global__ void find_starts(const int *rows, int *row_starts, int entries,
                            int height)
{
    // Your code here.
}
