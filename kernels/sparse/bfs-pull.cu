__global__ void pull(const int *starts, const int *neighbours,
                     const int *before, int *after, int n, int depth)
{
    // Your code here.
}
