#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void sum(const int *in, int *out, int n)
{
    __shared__ int part[8];
    auto block = cg::this_thread_block();
    auto tile = cg::tiled_partition<8>(block);
    int i = blockIdx.x * blockDim.x + threadIdx.x, x = i < n ? in[i] : 0;
    for (int d = 4; d; d /= 2)
        x += tile.shfl_down(x, d);
    if (tile.thread_rank() == 0)
        part[tile.meta_group_rank()] = x;
    tile.sync();
    if (threadIdx.x == 0) {
        for (int k = 1; k < tile.meta_group_size(); k++)
            x += part[k];
        out[blockIdx.x] = x;
    }
}
