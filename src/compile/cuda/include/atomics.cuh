// The atomic functions, and cuda::atomic. A card gives every one the scope of the device, and takes
// its order from fences.
#pragma once

// clang-format off
namespace __gq
{
template <class F> GQ_DEVICE auto ordered(Order order, F access)
{
    if (order >= RELEASE)
        __nvvm_membar_gl();
    const auto result = access();
    if (order != RELAXED && order != RELEASE)
        __nvvm_membar_gl();
    return result;
}
} // namespace __gq

// `at` is the address and `value` the operand.
#define GQ_UPDATE(T, name, ...)                                                                    \
    GQ_DEVICE T __gq_atomic_##name(T *at, T value, __gq::Order order, __gq::Scope)                 \
    {                                                                                              \
        return __gq::ordered(order, [&] { T old; __VA_ARGS__; return old; });                      \
    }
#define GQ_FETCH(T, name) GQ_UPDATE(T, name, old = __atomic_fetch_##name(at, value, __ATOMIC_RELAXED))
#define GQ_SWAP(T)                                                                                 \
    GQ_DEVICE T __gq_atomic_cmpxchg(T *at, T old, T value, __gq::Order order, __gq::Order, __gq::Scope) \
    {                                                                                              \
        return __gq::ordered(order, [&] {                                                          \
            __atomic_compare_exchange(at, &old, &value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED); \
            return old;                                                                            \
        });                                                                                        \
    }
#define GQ_ANY_NUMBER(T, unused)                                                                   \
    GQ_FETCH(T, add) GQ_SWAP(T)                                                                    \
    GQ_UPDATE(T, sub, old = __atomic_fetch_add(at, -value, __ATOMIC_RELAXED))                      \
    GQ_UPDATE(T, xchg, __atomic_exchange(at, &value, &old, __ATOMIC_RELAXED))                      \
    GQ_UPDATE(T, store, old = *(volatile T *)at = value)                                           \
    GQ_DEVICE T __gq_atomic_load(T *at, __gq::Order order, __gq::Scope)                            \
    {                                                                                              \
        return __gq::ordered(order, [&] { return *(volatile T *)at; });                            \
    }
#define GQ_ANY_INTEGER(T) GQ_FETCH(T, min) GQ_FETCH(T, max) GQ_FETCH(T, and) GQ_FETCH(T, or) GQ_FETCH(T, xor)
GQ_EACH_NUMBER(GQ_ANY_NUMBER, )
GQ_ANY_INTEGER(int)      GQ_ANY_INTEGER(long)          GQ_ANY_INTEGER(long long)
GQ_ANY_INTEGER(unsigned) GQ_ANY_INTEGER(unsigned long) GQ_ANY_INTEGER(unsigned long long)
GQ_SWAP(unsigned short)
GQ_UPDATE(unsigned, inc_wrap, old = __nvvm_atom_inc_gen_ui(at, value))
GQ_UPDATE(unsigned, dec_wrap, old = __nvvm_atom_dec_gen_ui(at, value))

#define GQ_EACH_SCOPE(define, name, ...)                                                           \
    define(name, DEVICE, __VA_ARGS__) define(name##_system, DEVICE, __VA_ARGS__)                   \
    define(name##_block, BLOCK, __VA_ARGS__)
#define GQ_SCOPED(name, scope, primitive, T)                                                       \
    GQ_DEVICE T name(T *address, T value) { return __gq_atomic_##primitive(address, value, __gq::RELAXED, __gq::scope); }
#define GQ_SCOPED_SWAP(name, scope, T)                                                             \
    GQ_DEVICE T name(T *address, T expected, T value)                                              \
    {                                                                                              \
        return __gq_atomic_cmpxchg(address, expected, value, __gq::RELAXED, __gq::RELAXED, __gq::scope); \
    }
#define GQ_ATOMIC(name, primitive, T) GQ_EACH_SCOPE(GQ_SCOPED, atomic##name, primitive, T)
#define GQ_BOUNDS_AND_BITS(T)                                                                      \
    GQ_ATOMIC(Min, min, T) GQ_ATOMIC(Max, max, T) GQ_ATOMIC(And, and, T) GQ_ATOMIC(Or, or, T) GQ_ATOMIC(Xor, xor, T)
#define GQ_ATOMICS(T)                                                                              \
    GQ_BOUNDS_AND_BITS(T) GQ_ATOMIC(Add, add, T) GQ_ATOMIC(Exch, xchg, T) GQ_EACH_SCOPE(GQ_SCOPED_SWAP, atomicCAS, T)
GQ_ATOMICS(int) GQ_ATOMICS(unsigned) GQ_ATOMICS(unsigned long long) GQ_BOUNDS_AND_BITS(long long)
GQ_ATOMIC(Sub, sub, int)           GQ_ATOMIC(Sub, sub, unsigned)
GQ_ATOMIC(Inc, inc_wrap, unsigned) GQ_ATOMIC(Dec, dec_wrap, unsigned)
GQ_ATOMIC(Add, add, float)         GQ_ATOMIC(Add, add, double)        GQ_ATOMIC(Exch, xchg, float)
GQ_SCOPED_SWAP(atomicCAS, DEVICE, unsigned short)

// <cuda/atomic> makes this the namespace `cuda`.
namespace __gq::cuda
{
enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread };
enum memory_order {
    memory_order_relaxed = RELAXED, memory_order_consume = ACQUIRE, memory_order_acquire = ACQUIRE,
    memory_order_release = RELEASE, memory_order_acq_rel = ACQUIRE_RELEASE, memory_order_seq_cst = SEQUENTIAL
};

GQ_DEVICE void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system)
{
    if (order != memory_order_relaxed)
        scope >= thread_scope_block ? __threadfence_block() : __threadfence();
}

#define GQ_MEMBER(name, primitive)                                                                 \
    __device__ T name(T value, memory_order order = memory_order_seq_cst) const                    \
    {                                                                                              \
        return __gq_atomic_##primitive(cell(), value, (Order)order, scope);                        \
    }
#define GQ_ASSIGNING(name, sign)                                                                   \
    GQ_MEMBER(fetch_##name, name)                                                                  \
    __device__ T operator sign##=(T value) const { return fetch_##name(value) sign value; }
// `Holder` has the cell, or refers to it.
template <class T, thread_scope reach, class Holder> struct AtomicCalls {
    static_assert(sizeof(T) >= 4, "cuda::atomic is supported for numbers of 32 and 64 bits");
    static constexpr Scope scope = reach >= thread_scope_block ? BLOCK : DEVICE;
    __device__ T *cell() const { return (T *)&static_cast<const Holder *>(this)->held; }

    GQ_MEMBER(store, store) GQ_MEMBER(exchange, xchg) GQ_MEMBER(fetch_min, min) GQ_MEMBER(fetch_max, max)
    GQ_ASSIGNING(add, +) GQ_ASSIGNING(sub, -) GQ_ASSIGNING(and, &) GQ_ASSIGNING(or, |) GQ_ASSIGNING(xor, ^)
    __device__ T load(memory_order order = memory_order_seq_cst) const { return __gq_atomic_load(cell(), (Order)order, scope); }
    __device__ operator T() const { return load(); }
    __device__ T operator=(T value) const { return store(value), value; }
    __device__ T operator++() const { return *this += 1; }
    __device__ T operator--() const { return *this -= 1; }
    __device__ T operator++(int) const { return fetch_add(1); }
    __device__ T operator--(int) const { return fetch_sub(1); }
    __device__ bool compare_exchange_strong(T &expected, T value, memory_order order = memory_order_seq_cst,
                                            memory_order = memory_order_relaxed) const
    {
        using Bits = std::conditional_t<sizeof(T) == 4, int, long>;
        const T wanted = expected;
        expected = __gq_atomic_cmpxchg(cell(), wanted, value, (Order)order, RELAXED, scope);
        return __builtin_bit_cast(Bits, expected) == __builtin_bit_cast(Bits, wanted);
    }
    template <class... Orders> __device__ bool compare_exchange_weak(T &expected, T value, Orders... orders) const
    {
        return compare_exchange_strong(expected, value, orders...);
    }
    __device__ void wait(T old, memory_order order = memory_order_seq_cst) const { while (load(order) == old) {} }
    __device__ void notify_one() const {}
    __device__ void notify_all() const {}
};

template <class T, thread_scope reach = thread_scope_system>
struct atomic_ref : AtomicCalls<T, reach, atomic_ref<T, reach>> {
    T &held;
    __host__ __device__ explicit atomic_ref(T &target) : held(target) {}
    using atomic_ref::AtomicCalls::operator=;
};

template <class T, thread_scope reach = thread_scope_system>
struct atomic : AtomicCalls<T, reach, atomic<T, reach>> {
    T held;
    atomic() = default;
    constexpr atomic(T first) : held(first) {}
    atomic(const atomic &) = delete;
    using atomic::AtomicCalls::operator=;
};

namespace std
{
using cuda::atomic, cuda::atomic_ref, cuda::atomic_thread_fence, cuda::memory_order,
    cuda::memory_order_relaxed, cuda::memory_order_consume, cuda::memory_order_acquire,
    cuda::memory_order_release, cuda::memory_order_acq_rel, cuda::memory_order_seq_cst;
using namespace ::std;
} // namespace std
} // namespace __gq::cuda
// clang-format on
