#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

__global__ void scan(const int *in, int *out, int n)
{
    __shared__ int totals[8];
    auto block = cg::this_thread_block();
    cg::thread_block_tile<16> tile = cg::tiled_partition<16>(block);
    int i = blockIdx.x * blockDim.x + threadIdx.x, x = cg::inclusive_scan(tile, i < n ? in[i] : 0);
    if (tile.thread_rank() == 15)
        totals[threadIdx.x / 16] = x;
    block.sync();
    for (unsigned k = 0; k < threadIdx.x / 16; k++)
        x += totals[k];
    if (i < n)
        out[i] = x;
}
