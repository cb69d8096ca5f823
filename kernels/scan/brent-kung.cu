__global__ void scan(const int *in, int *out, int n)
{
    extern __shared__ int sums[];
    // Your code here.
}
