// Cooperative groups. A group within a warp is a mask of lanes.
#pragma once

// clang-format off
namespace cooperative_groups
{
// Any group but the grid. It is the whole block when it has no lanes.
class thread_group {
  public:
    unsigned __lanes, __index = 0, __siblings = 1;
    __device__ explicit thread_group(unsigned lanes) : __lanes(lanes) {}
    __device__ void sync() const { __lanes ? __syncwarp(__lanes) : __syncthreads(); }
    __device__ unsigned thread_rank() const { return __lanes ? __rank_in_warp() : __rank_in_block(); }
    __device__ unsigned num_threads() const { return __lanes ? __popc(__lanes) : __block_size(); }
    __device__ unsigned size() const { return num_threads(); }

    __device__ unsigned __rank_in_warp() const { return __popc(__lanes & ((1u << __gq_warp_lane()) - 1)); }
    static __device__ unsigned __rank_in_block() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
    static __device__ unsigned __block_size() { return blockDim.x * blockDim.y * blockDim.z; }
};

struct thread_block : thread_group {
    __device__ thread_block() : thread_group(0) {}
    static __device__ void sync() { __syncthreads(); }
    static __device__ unsigned thread_rank() { return __rank_in_block(); }
    static __device__ unsigned num_threads() { return __block_size(); }
    static __device__ unsigned size() { return __block_size(); }
    static __device__ dim3 group_index() { return blockIdx; }
    static __device__ dim3 thread_index() { return threadIdx; }
    static __device__ dim3 group_dim() { return blockDim; }
    static __device__ dim3 dim_threads() { return blockDim; }
};
GQ_DEVICE thread_block this_thread_block() { return {}; }

struct grid_group {
    using __Count = unsigned long long;
    static void sync() __attribute__((device, unavailable("a barrier for the whole grid needs a cooperative launch")));
    static __device__ bool is_valid() { return false; }
    static __device__ __Count block_rank() { return ((__Count)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
    static __device__ __Count num_blocks() { return (__Count)gridDim.x * gridDim.y * gridDim.z; }
    static __device__ __Count thread_rank() { return block_rank() * thread_block::size() + thread_block::thread_rank(); }
    static __device__ __Count num_threads() { return num_blocks() * thread_block::size(); }
    static __device__ __Count size() { return num_threads(); }
    static __device__ dim3 block_index() { return blockIdx; }
    static __device__ dim3 dim_blocks() { return gridDim; }
    static __device__ dim3 group_dim() { return gridDim; }
};
GQ_DEVICE grid_group this_grid() { return {}; }

// Shuffles a value of any type. `shuffle` does that for a number.
template <class T, class F> GQ_DEVICE T __shuffle_any(T value, F shuffle)
{
    if constexpr (std::is_arithmetic_v<T>) {
        return (T)shuffle(value);
    } else {
        int words[(sizeof(T) + 3) / 4] = {};
        __builtin_memcpy(words, &value, sizeof value);
        for (int &word : words)
            word = shuffle(word);
        __builtin_memcpy(&value, words, sizeof value);
        return value;
    }
}

struct coalesced_group : thread_group {
    using thread_group::thread_group;
    __device__ void sync() const { __syncwarp(__lanes); }
    __device__ unsigned thread_rank() const { return __rank_in_warp(); }
    __device__ unsigned meta_group_rank() const { return __index; }
    __device__ unsigned meta_group_size() const { return __siblings; }
    __device__ int any(int predicate) const { return __any_sync(__lanes, predicate); }
    __device__ int all(int predicate) const { return __all_sync(__lanes, predicate); }
    __device__ unsigned ballot(int predicate) const { return __by_rank(__ballot_sync(__lanes, predicate)); }
    template <class T> __device__ unsigned match_any(T value) const { return __by_rank(__match_any_sync(__lanes, value)); }
    template <class T> __device__ unsigned match_all(T value, int &all_match) const
    {
        return __by_rank(__match_all_sync(__lanes, value, &all_match));
    }
    template <class T> __device__ T shfl(T value, unsigned rank) const
    {
        const unsigned lane = __fns(__lanes, 0, rank % size() + 1);
        return __shuffle_any(value, [&](auto x) { return __shfl_sync(__lanes, x, lane); });
    }
    template <class T> __device__ T shfl_up(T value, unsigned delta) const
    {
        return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
    }
    template <class T> __device__ T shfl_down(T value, unsigned delta) const
    {
        return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
    }

    // From a bit for each lane to a bit for each member.
    __device__ unsigned __by_rank(unsigned lanes) const
    {
        const unsigned first = __ffs(__lanes) - 1, run = __lanes >> first;
        if ((run & (run + 1)) == 0)
            return (lanes & __lanes) >> first;
        unsigned members = 0;
        for (unsigned left = __lanes, rank = 0; left; left &= left - 1, rank++)
            members |= (unsigned)((lanes & left & -left) != 0) << rank;
        return members;
    }
};
GQ_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

GQ_DEVICE unsigned __tile_lanes(unsigned size) { return ~0u >> (32 - size) << (__gq_warp_lane() & -size); }

#define GQ_TILE_SHUFFLE(name)                                                                      \
    template <class T> __device__ T name(T value, unsigned lane) const                             \
    {                                                                                              \
        return __shuffle_any(value, [&](auto x) { return __##name##_sync(__lanes, x, lane, Size); }); \
    }
template <unsigned Size, class Parent = void> struct thread_block_tile : coalesced_group {
    static_assert(Size <= 32 && __builtin_popcount(Size) == 1, "a tile must have 1, 2, 4, 8, 16 or 32 threads");
    __device__ thread_block_tile(unsigned index, unsigned siblings) : coalesced_group(__tile_lanes(Size))
    {
        __index = index;
        __siblings = siblings;
    }
    template <class Other> __device__ thread_block_tile(const thread_block_tile<Size, Other> &tile) : coalesced_group(tile) {}
    static __device__ unsigned thread_rank() { return __gq_warp_lane() % Size; }
    static constexpr unsigned num_threads() { return Size; }
    static constexpr unsigned size() { return Size; }
    GQ_TILE_SHUFFLE(shfl) GQ_TILE_SHUFFLE(shfl_up) GQ_TILE_SHUFFLE(shfl_down) GQ_TILE_SHUFFLE(shfl_xor)
};

template <unsigned Size, class Parent> GQ_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent)
{
    return {parent.thread_rank() / Size, (parent.size() + Size - 1) / Size};
}
GQ_DEVICE thread_block_tile<1> this_thread() { return {thread_block::thread_rank(), thread_block::size()}; }

GQ_DEVICE coalesced_group tiled_partition(const thread_group &parent, unsigned size)
{
    if (size > 32 || __popc(size) != 1)
        __gq_trap("a tile has 1, 2, 4, 8, 16 or 32 threads");
    const unsigned index = parent.thread_rank() / size;
    coalesced_group tile(__tile_lanes(size));
    if (parent.__lanes) {
        const unsigned first = __fns(parent.__lanes, 0, index * size + 1), end = __fns(parent.__lanes, first, size + 1);
        tile.__lanes = parent.__lanes & ~0u << first & (end < 32 ? (1u << end) - 1 : ~0u);
    } else if (const unsigned in_warp = parent.size() - (parent.thread_rank() & ~31u); in_warp < 32) {
        tile.__lanes &= (1u << in_warp) - 1;
    }
    tile.__index = index;
    tile.__siblings = (parent.size() + size - 1) / size;
    return tile;
}
template <class T> GQ_DEVICE coalesced_group labeled_partition(const coalesced_group &parent, T label)
{
    return coalesced_group(__match_any_sync(parent.__lanes, label));
}
GQ_DEVICE coalesced_group binary_partition(const coalesced_group &parent, bool side) { return labeled_partition(parent, (int)side); }

template <class Group> GQ_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> GQ_DEVICE void synchronize(const Group &group) { group.sync(); }
template <class Group> GQ_DEVICE auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> GQ_DEVICE auto group_size(const Group &group) { return group.size(); }

template <class Group, class F, class... Arguments>
GQ_DEVICE void invoke_one(const Group &group, F function, Arguments &&...arguments)
{
    if (group.thread_rank() == 0)
        function(static_cast<Arguments &&>(arguments)...);
}
template <class Group, class F, class... Arguments>
GQ_DEVICE auto invoke_one_broadcast(const Group &group, F function, Arguments &&...arguments)
{
    decltype(function(static_cast<Arguments &&>(arguments)...)) result{};
    if (group.thread_rank() == 0)
        result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}
} // namespace cooperative_groups

// Programs have functions of these names too, so each waits for the header that has it.
namespace __gq::groups
{
using cooperative_groups::coalesced_group, cooperative_groups::thread_block_tile;

#define GQ_OPERATION(name, result)                                                                 \
    template <class T> struct name {                                                               \
        __device__ T operator()(T a, T b) const { return result; }                                 \
    };
GQ_OPERATION(plus, a + b)    GQ_OPERATION(less, b < a ? b : a) GQ_OPERATION(greater, a < b ? b : a)
GQ_OPERATION(bit_and, a & b) GQ_OPERATION(bit_or, a | b)       GQ_OPERATION(bit_xor, a ^ b)

template <class Group, class T, class F = plus<T>> GQ_DEVICE T inclusive_scan(const Group &group, T value, F combine = {})
{
    for (unsigned delta = 1; delta < group.size(); delta *= 2) {
        const T before = group.shfl_up(value, delta);
        if (group.thread_rank() >= delta)
            value = combine(value, before);
    }
    return value;
}
template <class Group, class T, class F = plus<T>> GQ_DEVICE T exclusive_scan(const Group &group, T value, F combine = {})
{
    const T before = group.shfl_up(groups::inclusive_scan(group, value, combine), 1);
    return group.thread_rank() ? before : T{};
}
template <class T, class F> GQ_DEVICE T reduce(const coalesced_group &group, T value, F combine)
{
    return group.shfl(groups::inclusive_scan(group, value, combine), group.size() - 1);
}
template <unsigned Size, class Parent, class T, class F>
GQ_DEVICE T reduce(const thread_block_tile<Size, Parent> &tile, T value, F combine)
{
    for (unsigned bit = Size / 2; bit > 0; bit /= 2)
        value = combine(value, tile.shfl_xor(value, bit));
    return value;
}

// The members copy at once, so waiting is a barrier. Each copies its neighbour's elements, so that
// one that reads its own without waiting has a race.
template <class Group, class T> GQ_DEVICE void memcpy_async(const Group &group, T *to, const T *from, size_t bytes)
{
    const size_t rank = group.thread_rank(), neighbour = rank ^ 1;
    for (size_t i = neighbour < group.size() ? neighbour : rank; i < bytes / sizeof(T); i += group.size())
        to[i] = from[i];
}
template <class Group, class T>
GQ_DEVICE void memcpy_async(const Group &group, T *to, size_t room, const T *from, size_t count)
{
    groups::memcpy_async(group, to, from, min(room, count) * sizeof(T));
}
template <class Group> GQ_DEVICE void wait(const Group &group) { group.sync(); }
template <unsigned, class Group> GQ_DEVICE void wait_prior(const Group &group) { group.sync(); }
} // namespace __gq::groups
// clang-format on
