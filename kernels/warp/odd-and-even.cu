constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void make_masks(unsigned *masks)
{
    int lane = threadIdx.x % 32;
    unsigned odd = __ballot_sync(FULL_MASK, lane % 2 == 1);
    unsigned even = __ballot_sync(FULL_MASK, lane % 2 == 0);
    unsigned pairs = __ballot_sync(FULL_MASK, lane & 2);
    if (lane == 0) {
        masks[0] = odd;
        masks[1] = even;
        masks[2] = pairs;
    }
}
