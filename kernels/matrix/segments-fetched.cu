__global__ void count_segments(const int *across, const int *left, int *fetched)
{
    int shape = threadIdx.x;
    int count = 0, previous = -1;
    for (int id = 0; id < 32; id++) {
        int x = left[shape] + id % across[shape], y = id / across[shape];
        int segment = (y * 64 + x) / 32;
        count += segment != previous;
        previous = segment;
    }
    fetched[shape] = count;
}
