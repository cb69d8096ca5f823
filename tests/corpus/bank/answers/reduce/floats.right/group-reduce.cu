#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

__global__ void total(const float *in, float *out, int n)
{
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = cg::reduce(warp, i < n ? in[i] : 0.f, cg::plus<float>());
    if (warp.thread_rank() == 0)
        atomicAdd(out, v);
}
