__global__ void scan_lists(const int *in, const int *head, int *out)
{
    __shared__ int2 posted[8];
    int tid = threadIdx.x;
    int sum = in[tid], done = head[tid];
    for (int step = 1; step < 8; step *= 2) {
        posted[tid] = make_int2(sum, done);
        __syncthreads();
        if (tid >= step && !done) {
            sum += posted[tid - step].x;
            done = posted[tid - step].y;
        }
        __syncthreads();
    }
    out[tid] = sum;
}
