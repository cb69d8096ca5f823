constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void keep_company(const int *rounds, unsigned *company)
{
    int lane = threadIdx.x % 32;
    int left = rounds[lane];
    unsigned total = 0;
    unsigned looping = __ballot_sync(FULL_MASK, left > 0);
    while (left > 0) {
        total += __popc(looping);
        left--;
        looping = __ballot_sync(looping, left > 0);
    }
    company[lane] = total;
}
