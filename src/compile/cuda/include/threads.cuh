// How threads know their place and work together: ids, barriers, fences and warp calls.
#pragma once

// clang-format off
#define GQ_ID(name, primitive, reg)                                                                \
    GQ_DEVICE unsigned __gq_##primitive(unsigned axis)                                             \
    {                                                                                              \
        return axis == 0 ? __nvvm_read_ptx_sreg_##reg##_x()                                        \
             : axis == 1 ? __nvvm_read_ptx_sreg_##reg##_y() : __nvvm_read_ptx_sreg_##reg##_z();    \
    }                                                                                              \
    struct __##name {                                                                              \
        static __device__ unsigned get_x() { return __gq_##primitive(0); }                         \
        static __device__ unsigned get_y() { return __gq_##primitive(1); }                         \
        static __device__ unsigned get_z() { return __gq_##primitive(2); }                         \
        __declspec(property(get = get_x)) unsigned x;                                              \
        __declspec(property(get = get_y)) unsigned y;                                              \
        __declspec(property(get = get_z)) unsigned z;                                              \
        __device__ operator uint3() const { return {x, y, z}; }                                    \
        __device__ operator dim3() const { return {x, y, z}; }                                     \
    };                                                                                             \
    static constexpr __##name name{};
GQ_ID(threadIdx, get_local_id, tid)    GQ_ID(blockIdx, get_group_id, ctaid)
GQ_ID(blockDim, get_local_size, ntid)  GQ_ID(gridDim, get_num_groups, nctaid)
constexpr int warpSize = 32;

namespace __gq
{
// As OpenCL C numbers them.
enum Order { RELAXED = 0, ACQUIRE = 2, RELEASE = 3, ACQUIRE_RELEASE = 4, SEQUENTIAL = 5 };
enum Scope { BLOCK = 1, DEVICE = 2 };
enum Spaces { SHARED_AND_GLOBAL = 3 };
} // namespace __gq

// PTX's bar.sync needs a warp to arrive in one piece, which LLVM's optimiser does not promise.
// barrier.sync lets each thread arrive by itself.
GQ_DEVICE void __gq_barrier(__gq::Spaces) { asm volatile("barrier.sync 0;" ::: "memory"); }
// On a card, the count that follows this form is a barrier itself.
GQ_DEVICE void __gq_barrier(int) {}
GQ_DEVICE int __gq_work_group_reduce_add(int vote)
{
    int count;
    asm volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; barrier.red.popc.u32 %0, 0, p; }"
                 : "=r"(count) : "r"(vote) : "memory");
    return count;
}
GQ_DEVICE int __syncthreads_count(int predicate)
{
    __gq_barrier((int)__gq::SHARED_AND_GLOBAL);
    return __gq_work_group_reduce_add(predicate != 0);
}
GQ_DEVICE int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
GQ_DEVICE int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }
// Clang has a built-in of this name, whose IR differs from one release to the next.
GQ_DEVICE void __sync_threads() { __gq_barrier(__gq::SHARED_AND_GLOBAL); }
#define __syncthreads __sync_threads

GQ_DEVICE void __gq_atomic_work_item_fence(__gq::Spaces, __gq::Order, __gq::Scope scope)
{
    scope == __gq::BLOCK ? __nvvm_membar_cta() : __nvvm_membar_gl();
}
#define GQ_FENCE(name, scope)                                                                      \
    GQ_DEVICE void name() { __gq_atomic_work_item_fence(__gq::SHARED_AND_GLOBAL, __gq::SEQUENTIAL, __gq::scope); }
GQ_FENCE(__threadfence_block, BLOCK) GQ_FENCE(__threadfence, DEVICE) GQ_FENCE(__threadfence_system, DEVICE)

GQ_DEVICE unsigned __gq_warp_lane() { return __nvvm_read_ptx_sreg_laneid(); }
GQ_DEVICE unsigned __gq_warp_active() { return __nvvm_activemask(); }
GQ_DEVICE void __gq_warp_sync(unsigned mask) { __nvvm_bar_warp_sync(mask); }
GQ_DEVICE unsigned __activemask() { return __gq_warp_active(); }
GQ_DEVICE void __syncwarp(unsigned mask = ~0u) { __gq_warp_sync(mask); }

#define GQ_VOTE(T, name)                                                                           \
    GQ_DEVICE T __gq_warp_##name(unsigned mask, int vote) { return __nvvm_vote_##name##_sync(mask, vote); } \
    GQ_DEVICE T __##name##_sync(unsigned mask, int predicate) { return __gq_warp_##name(mask, predicate); }
GQ_VOTE(unsigned, ballot) GQ_VOTE(int, any) GQ_VOTE(int, all)
GQ_DEVICE int __uni_sync(unsigned mask, int predicate)
{
    return __all_sync(mask, predicate) | !__any_sync(mask, predicate);
}

#define GQ_EACH_NUMBER(define, ...)                                                                \
    define(int, __VA_ARGS__) define(unsigned, __VA_ARGS__) define(float, __VA_ARGS__)              \
    define(long, __VA_ARGS__) define(unsigned long, __VA_ARGS__) define(double, __VA_ARGS__)       \
    define(long long, __VA_ARGS__) define(unsigned long long, __VA_ARGS__)

// A card shuffles 32 bits at a time. `edge` is the lane of a segment that a source must not pass.
#define GQ_SHUFFLE(T, name, primitive, mode, Lane, edge)                                           \
    GQ_DEVICE T __gq_warp_##primitive(unsigned mask, T value, unsigned lane, int width)            \
    {                                                                                              \
        int words[sizeof(T) / 4];                                                                  \
        __builtin_memcpy(words, &value, sizeof value);                                             \
        for (int &word : words)                                                                    \
            word = __nvvm_shfl_sync_##mode##_i32(mask, word, lane, (32 - width) << 8 | edge);      \
        return __builtin_bit_cast(T, words);                                                       \
    }                                                                                              \
    GQ_DEVICE T name(unsigned mask, T value, Lane lane, int width = 32)                            \
    {                                                                                              \
        return __gq_warp_##primitive(mask, value, lane, width);                                    \
    }
GQ_EACH_NUMBER(GQ_SHUFFLE, __shfl_sync, shuffle, idx, int, 31)
GQ_EACH_NUMBER(GQ_SHUFFLE, __shfl_up_sync, shuffle_up, up, unsigned, 0)
GQ_EACH_NUMBER(GQ_SHUFFLE, __shfl_down_sync, shuffle_down, down, unsigned, 31)
GQ_EACH_NUMBER(GQ_SHUFFLE, __shfl_xor_sync, shuffle_xor, bfly, int, 31)

#define GQ_MATCH(T, unused)                                                                        \
    GQ_DEVICE unsigned __gq_warp_match(unsigned mask, T value)                                     \
    {                                                                                              \
        unsigned long bits = 0;                                                                    \
        __builtin_memcpy(&bits, &value, sizeof value);                                             \
        return sizeof value == 4 ? __nvvm_match_any_sync_i32(mask, bits)                           \
                                 : __nvvm_match_any_sync_i64(mask, bits);                          \
    }                                                                                              \
    GQ_DEVICE unsigned __match_any_sync(unsigned mask, T value) { return __gq_warp_match(mask, value); } \
    GQ_DEVICE unsigned __match_all_sync(unsigned mask, T value, int *all_match)                    \
    {                                                                                              \
        const unsigned same = __match_any_sync(mask, value), present = __ballot_sync(mask, 1);     \
        *all_match = same == present;                                                              \
        return *all_match ? present : 0;                                                           \
    }
GQ_EACH_NUMBER(GQ_MATCH, )

#define GQ_REDUCE(T, name, primitive)                                                              \
    GQ_DEVICE T __gq_warp_reduce_##primitive(unsigned mask, T value) { return __nvvm_redux_sync_##primitive(value, mask); } \
    GQ_DEVICE T __reduce_##name##_sync(unsigned mask, T value) { return __gq_warp_reduce_##primitive(mask, value); }
GQ_REDUCE(int, add, add)      GQ_REDUCE(int, min, min)       GQ_REDUCE(int, max, max)
GQ_REDUCE(unsigned, add, add) GQ_REDUCE(unsigned, min, umin) GQ_REDUCE(unsigned, max, umax)
GQ_REDUCE(unsigned, and, and) GQ_REDUCE(unsigned, or, or)    GQ_REDUCE(unsigned, xor, xor)
// clang-format on
