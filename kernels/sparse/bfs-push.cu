__global__ void expand(const int *starts, const int *neighbours,
                       const int *level, int *reached, int n, int depth)
{
    // Your code here.
}

__global__ void settle(const int *reached, int *level, int n, int depth)
{
    // Your code here.
}
