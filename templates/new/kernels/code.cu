__global__ void solve(const int *in, int *out, int n)
{
    // Your code goes here.
}
