// CUDA's vector types, which are plain structs.
#pragma once

// clang-format off
#define GQ_VECTORS(name, T)                                                                        \
    struct name##1 { T x; };                                                                       \
    struct __align__(2 * sizeof(T)) name##2 { T x, y; };                                           \
    struct name##3 { T x, y, z; };                                                                 \
    struct __align__(sizeof(T) > 4 ? 16 : 4 * sizeof(T)) name##4 { T x, y, z, w; };                \
    GQ_BOTH name##1 make_##name##1(T x) { return {x}; }                                            \
    GQ_BOTH name##2 make_##name##2(T x, T y) { return {x, y}; }                                    \
    GQ_BOTH name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                            \
    GQ_BOTH name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
GQ_VECTORS(char, signed char)   GQ_VECTORS(uchar, unsigned char)
GQ_VECTORS(short, short)        GQ_VECTORS(ushort, unsigned short)
GQ_VECTORS(int, int)            GQ_VECTORS(uint, unsigned)
GQ_VECTORS(long, long)          GQ_VECTORS(ulong, unsigned long)
GQ_VECTORS(longlong, long long) GQ_VECTORS(ulonglong, unsigned long long)
GQ_VECTORS(float, float)        GQ_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;
    GQ_BOTH constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    GQ_BOTH constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
    GQ_BOTH constexpr operator uint3() const { return {x, y, z}; }
};
// clang-format on
