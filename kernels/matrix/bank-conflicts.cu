__global__ void count_turns(const int *pitches, int *turns)
{
    int pitch = pitches[threadIdx.x];
    int readers[32] = {0};
    int most = 0;
    for (int y = 0; y < 32; y++) {
        int bank = y * pitch % 32;
        readers[bank]++;
        most = max(most, readers[bank]);
    }
    turns[threadIdx.x] = most;
}
