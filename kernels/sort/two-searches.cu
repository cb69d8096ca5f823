__global__ void search(const int *run, int *counts, int key)
{
    bool ties_pass = threadIdx.x == 1;
    int low = 0, high = 10;
    while (low < high) {
        int middle = (low + high) / 2;
        if (ties_pass ? run[middle] <= key : run[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    counts[threadIdx.x] = low;
}
