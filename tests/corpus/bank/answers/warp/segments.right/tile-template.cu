#include <cooperative_groups.h>

namespace cg = cooperative_groups;

template <unsigned N> __device__ int largest(cg::thread_block_tile<N> tile, int x)
{
    for (unsigned d = N / 2; d; d /= 2)
        x = max(x, tile.shfl_xor(x, d));
    return x;
}

__global__ void segments(const int *in, int *out)
{
    auto i = cg::this_grid().thread_rank();
    out[i] = largest<8>(cg::tiled_partition<8>(cg::this_thread_block()), in[i]);
}
