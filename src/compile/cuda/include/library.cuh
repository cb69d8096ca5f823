// What device code has of the C library, and the loads and stores that hint at a cache.
#pragma once

// clang-format off
extern "C" __device__ int printf(const char *format, ...);
extern "C" __device__ void *malloc(size_t size) noexcept;
extern "C" __device__ void free(void *memory) noexcept;
__device__ void *operator new(size_t size);
__device__ void *operator new[](size_t size);
// A virtual destructor refers to these, although nothing can have been allocated.
GQ_DEVICE void operator delete(void *) noexcept {}
GQ_DEVICE void operator delete[](void *) noexcept {}
GQ_DEVICE void operator delete(void *, size_t) noexcept {}
GQ_DEVICE void *operator new(size_t, void *place) noexcept { return place; }
GQ_DEVICE void operator delete(void *, void *) noexcept {}
GQ_DEVICE void *memcpy(void *to, const void *from, size_t size) { return __builtin_memcpy(to, from, size); }
GQ_DEVICE void *memset(void *to, int byte, size_t size) { return __builtin_memset(to, byte, size); }
extern "C" __device__ long long clock64();
extern "C" __device__ clock_t clock() noexcept;
namespace std
{
using ::free, ::malloc, ::memcpy, ::memset, ::printf;
}

// The host's `assert` calls __assert_fail.
GQ_DEVICE void __gq_trap(const char *) { asm volatile("trap;"); }
GQ_DEVICE void __assert_fail(const char *condition, const char *, unsigned, const char *) { __gq_trap(condition); }
GQ_DEVICE void __trap() { __gq_trap(nullptr); }
GQ_DEVICE void __nanosleep(unsigned) {}
#define GQ_IS_IN(name, space, primitive)                                                           \
    GQ_DEVICE const void *__gq___to_##primitive(const void *p) { return __nvvm_isspacep_##space(p) ? p : nullptr; } \
    GQ_DEVICE unsigned name(const void *p) { return __gq___to_##primitive(p) != nullptr; }
GQ_IS_IN(__isGlobal, global, global) GQ_IS_IN(__isShared, shared, local) GQ_IS_IN(__isLocal, local, private)

template <class T> GQ_DEVICE T __ldg(const T *address) { return *address; }
#define GQ_LOAD(name)                                                                              \
    template <class T> GQ_DEVICE T name(const T *address) { return *address; }
#define GQ_STORE(name)                                                                             \
    template <class T> GQ_DEVICE void name(T *address, std::common_type_t<T> value) { *address = value; }
GQ_LOAD(__ldca) GQ_LOAD(__ldcg) GQ_LOAD(__ldcs) GQ_LOAD(__ldlu) GQ_LOAD(__ldcv)
GQ_STORE(__stwb) GQ_STORE(__stcg) GQ_STORE(__stcs) GQ_STORE(__stwt)
// clang-format on
