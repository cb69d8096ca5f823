constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void count_odd(unsigned *out)
{
    __shared__ unsigned count;
    int lane = threadIdx.x % 32;
    if (lane < 20) {
        unsigned odd = __ballot_sync(FULL_MASK, lane % 2);
        if (lane == 0)
            count = __popc(odd);
    }
    __syncthreads();
    if (lane == 31)
        out[0] = count;
}
