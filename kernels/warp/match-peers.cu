__global__ void find_peers(const int *in, unsigned *peers)
{
    int lane = threadIdx.x % 32;
    unsigned same = __match_any_sync(0x3F, in[lane]);
    peers[lane] = same;
}
