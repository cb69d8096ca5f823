// Barriers, warp calls, cooperative groups and atomics.
#include <cassert>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>
#include <cuda_fp16.h>

namespace cg = cooperative_groups;

__device__ void use_warps(int lane)
{
    const unsigned all = 0xffffffff;
    assert(__ballot_sync(all, lane % 2) == 0xaaaaaaaa && __activemask() == all);
    assert(__any_sync(all, lane == 3) && !__all_sync(all, lane));
    assert(__shfl_sync(all, lane, 3, 8) == lane / 8 * 8 + 3);
    assert(__shfl_down_sync(all, 0.5 * lane, 2, 4) == 0.5 * (lane % 4 < 2 ? lane + 2 : lane));
    assert(__shfl_up_sync(all, 1ll << 40 | lane, 1) == (1ll << 40 | max(lane - 1, 0)));
    assert(__half2float(__shfl_xor_sync(all, __int2half_rn(lane), 1)) == (lane ^ 1));
    assert(__match_any_sync(all, lane / 16) == 0xffffu << (lane & 16));
    int same;
    assert(__match_all_sync(all, 7.0f, &same) == all && same);
    assert(__reduce_add_sync(all, lane) == 496 && __reduce_min_sync(all, lane - 9) == -9);
    assert(__reduce_max_sync(all, lane - 9u) == ~0u && __reduce_or_sync(all, 1u << lane) == all);
}

__device__ int sum_of(cg::thread_group group, int *room, int value)
{
    for (int step = group.size() / 2; step > 0; step /= 2) {
        room[group.thread_rank()] = value;
        group.sync();
        if (group.thread_rank() < step)
            value += room[group.thread_rank() + step];
        group.sync();
    }
    return value;
}

__device__ void use_groups(int *room)
{
    const cg::thread_block block = cg::this_thread_block();
    const auto tile = cg::tiled_partition<8>(block);
    const int rank = tile.thread_rank();
    assert(tile.meta_group_rank() == threadIdx.x / 8 && tile.meta_group_size() == 8);
    assert(cg::reduce(tile, rank, cg::plus<int>()) == 28 && tile.ballot(rank < 2) == 3);
    assert(cg::reduce(tile, rank, [](int a, int b) { return a > b ? a : b; }) == 7);
    assert(cg::exclusive_scan(tile, 2) == 2 * rank && tile.shfl(make_int2(rank, 1), 5).x == 5);
    const int whole = sum_of(block, room, 1);
    const int part = sum_of(cg::tiled_partition(block, 16), room + threadIdx.x / 16 * 16, 1);
    assert((threadIdx.x || whole == 64) && (threadIdx.x % 16 || part == 16));
    const cg::coalesced_group third = cg::labeled_partition(tile, rank % 3);
    assert(third.thread_rank() == rank / 3 && third.shfl(rank, 1) == rank % 3 + 3);
    assert(cg::reduce(third, 1, cg::plus<int>()) == third.size());
    assert(cg::this_grid().thread_rank() == blockIdx.x * 64 + threadIdx.x);
}

__device__ void use_atomics()
{
    __shared__ struct {
        int low, count, ordered;
        unsigned wraps;
        float real;
        double wide;
        unsigned long long bits;
        __half small;
    } cells;
    if (threadIdx.x == 0)
        memset(&cells, 0, sizeof cells);
    __syncthreads();
    atomicMin(&cells.low, -(int)threadIdx.x);
    atomicSub_block(&cells.count, 1);
    atomicInc(&cells.wraps, 9);
    atomicAdd(&cells.real, 0.5f);
    atomicAdd(&cells.wide, 0.25);
    atomicOr(&cells.bits, 1ull << threadIdx.x);
    atomicAdd(&cells.small, __float2half(1));
    cuda::atomic_ref<int, cuda::thread_scope_block>(cells.ordered).fetch_add(2, cuda::memory_order_relaxed);
    assert(__syncthreads_count(threadIdx.x % 4) == 48);
    assert(cells.low == -63 && cells.count == -64 && cells.wraps == 4 && cells.real == 32);
    assert(cells.wide == 16 && cells.bits == ~0ull && (float)cells.small == 64);
    assert(cells.ordered == 128 && __syncthreads_or(threadIdx.x == 9) && !__syncthreads_and(threadIdx.x));
}

__global__ void k(const int *in, int *out, int n)
{
    extern __shared__ int room[];
    use_warps(threadIdx.x % warpSize);
    use_groups(room);
    use_atomics();
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = 2 * in[i];
}
