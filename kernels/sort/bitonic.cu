__global__ void sort_tiles(const int *in, int *out, int n)
{
    extern __shared__ int tile[];
    // Your code here.
}
