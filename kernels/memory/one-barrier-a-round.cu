__global__ void pass_round(const int *in, int *out)
{
    __shared__ int seat[4];
    int tid = threadIdx.x;
    int held = in[tid];
    for (int turn = 0; turn < 2; turn++) {
        seat[tid] = held;
        __syncthreads();
        held = seat[(tid + 1) % 4];
    }
    out[tid] = held;
}
