__global__ void count_slots(const int *lengths, int *counts, int slots)
{
    int length = lengths[blockIdx.x * blockDim.x + threadIdx.x];
    int in_table = min(length, slots);
    atomicAdd(&counts[0], slots - in_table);
    atomicAdd(&counts[1], length - in_table);
}
