#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void sum(const int *in, int *out, int n)
{
    cg::thread_block block = cg::this_thread_block();
    extern __shared__ int temp[];
    int rank = block.thread_rank(), i = block.group_index().x * block.size() + rank;
    int value = i < n ? in[i] : 0;
    for (int d = block.size() / 2; d > 0; d /= 2) {
        temp[rank] = value;
        block.sync();
        if (rank < d)
            value += temp[rank + d];
        cg::sync(block);
    }
    if (rank == 0)
        out[blockIdx.x] = value;
}
