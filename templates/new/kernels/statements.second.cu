__global__ int probe()
{
    return 1;
}
