#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void transpose(const float *in, float *out, int w, int h)
{
    __shared__ float tile[256];
    auto cta = cg::this_thread_block();
    const dim3 t = cta.thread_index(), g = cta.group_index();
    auto cell = [](unsigned r, unsigned c) { return 16 * r + (c ^ r); };
    if (16 * g.x + t.x < w && 16 * g.y + t.y < h)
        tile[cell(t.y, t.x)] = in[(16 * g.y + t.y) * w + 16 * g.x + t.x];
    cta.sync();
    if (16 * g.y + t.x < h && 16 * g.x + t.y < w)
        out[(16 * g.x + t.y) * h + 16 * g.y + t.x] = tile[cell(t.x, t.y)];
}
