#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__device__ int take(int *counter)
{
    cg::coalesced_group g = cg::coalesced_threads();
    int first = 0;
    if (g.thread_rank() == 0)
        first = atomicAdd(counter, g.size());
    return g.shfl(first, 0) + g.thread_rank();
}

__global__ void keep(const int *in, int *out, int *count, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && in[i] > 0)
        out[take(count)] = in[i];
}
