__global__ void count_runs(const int *pixels, int *counts, int *issued,
                           int slot, int apart, int stride)
{
    int first = threadIdx.x * apart;
    int run = 0;
    for (int k = 0; k < 4; k++) {
        int i = first + k * stride;
        run++;
        if (k == 3 || pixels[i + stride] != pixels[i]) {
            atomicAdd(&counts[pixels[i]], run);
            atomicAdd(&issued[slot], 1);
            run = 0;
        }
    }
}
