__global__ void advance(const int *starts, const int *neighbours,
                        const int *frontier, int *level, int *next,
                        int *next_count, int count, int depth)
{
    // Your code here.
}
