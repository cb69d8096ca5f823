// Conversions and arithmetic that name their rounding: to nearest, to zero, up or down.
#pragma once

// Each mode as CUDA, OpenCL C and PTX call it, and the function that rounds to a whole number so.
#define GQ_EACH_ROUNDING(define, ...)                                                              \
    define(rn, rte, rn, rint, __VA_ARGS__) define(rz, rtz, rz, trunc, __VA_ARGS__)                 \
    define(ru, rtp, rp, ceil, __VA_ARGS__) define(rd, rtn, rm, floor, __VA_ARGS__)

// clang-format off
#define GQ_TO_INTEGERS(mode, cl, ptx, whole, T, name, as_real)                                     \
    GQ_DEVICE int __##name##2int_##mode(T x) { return (int)whole(as_real(x)); }                    \
    GQ_DEVICE unsigned __##name##2uint_##mode(T x) { return (unsigned)whole(as_real(x)); }         \
    GQ_DEVICE long long __##name##2ll_##mode(T x) { return (long long)whole(as_real(x)); }         \
    GQ_DEVICE unsigned long long __##name##2ull_##mode(T x) { return (unsigned long long)whole(as_real(x)); }
GQ_EACH_ROUNDING(GQ_TO_INTEGERS, float, float, )
GQ_EACH_ROUNDING(GQ_TO_INTEGERS, double, double, )

// These are PTX, since the optimiser of LLVM 19 drops the rounding of its own intrinsics for them.
#define GQ_TO_REAL(mode, cl, ptx, whole, From, name, To, types, in, out)                           \
    GQ_DEVICE To __gq_convert_##To##_##cl(From x)                                                  \
    {                                                                                              \
        To result;                                                                                 \
        asm("cvt." #ptx types " %0, %1;" : out(result) : in(x));                                   \
        return result;                                                                             \
    }                                                                                              \
    GQ_DEVICE To __##name##2##To##_##mode(From x) { return __gq_convert_##To##_##cl(x); }
GQ_EACH_ROUNDING(GQ_TO_REAL, int, int, float, ".f32.s32", "r", "=f")
GQ_EACH_ROUNDING(GQ_TO_REAL, unsigned, uint, float, ".f32.u32", "r", "=f")
GQ_EACH_ROUNDING(GQ_TO_REAL, long long, ll, float, ".f32.s64", "l", "=f")
GQ_EACH_ROUNDING(GQ_TO_REAL, unsigned long long, ull, float, ".f32.u64", "l", "=f")
GQ_EACH_ROUNDING(GQ_TO_REAL, double, double, float, ".f32.f64", "d", "=f")
GQ_EACH_ROUNDING(GQ_TO_REAL, long long, ll, double, ".f64.s64", "l", "=d")
GQ_EACH_ROUNDING(GQ_TO_REAL, unsigned long long, ull, double, ".f64.u64", "l", "=d")
GQ_DEVICE double __int2double_rn(int x) { return x; }
GQ_DEVICE double __uint2double_rn(unsigned x) { return x; }

// `f` is "f" or "d".
#define GQ_ROUNDED(mode, cl, ptx, whole, T, f, fused)                                              \
    GQ_DEVICE T __gq_rounded_add_##cl(T x, T y) { return __nvvm_add_##ptx##_##f(x, y); }           \
    GQ_DEVICE T __gq_rounded_multiply_##cl(T x, T y) { return __nvvm_mul_##ptx##_##f(x, y); }      \
    GQ_DEVICE T __gq_rounded_divide_##cl(T x, T y) { return __nvvm_div_##ptx##_##f(x, y); }        \
    GQ_DEVICE T __gq_rounded_sqrt_##cl(T x) { return __nvvm_sqrt_##ptx##_##f(x); }                 \
    GQ_DEVICE T __gq_rounded_fma_##cl(T x, T y, T z) { return __nvvm_fma_##ptx##_##f(x, y, z); }   \
    GQ_DEVICE T __##f##add_##mode(T x, T y) { return __gq_rounded_add_##cl(x, y); }                \
    GQ_DEVICE T __##f##sub_##mode(T x, T y) { return __gq_rounded_add_##cl(x, -y); }               \
    GQ_DEVICE T __##f##mul_##mode(T x, T y) { return __gq_rounded_multiply_##cl(x, y); }           \
    GQ_DEVICE T __##f##div_##mode(T x, T y) { return __gq_rounded_divide_##cl(x, y); }             \
    GQ_DEVICE T __##f##rcp_##mode(T x) { return __gq_rounded_divide_##cl((T)1, x); }               \
    GQ_DEVICE T __##f##sqrt_##mode(T x) { return __gq_rounded_sqrt_##cl(x); }                      \
    GQ_DEVICE T __##fused##_##mode(T x, T y, T z) { return __gq_rounded_fma_##cl(x, y, z); }       \
    GQ_DEVICE T __##fused##_ieee_##mode(T x, T y, T z) { return __gq_rounded_fma_##cl(x, y, z); }
GQ_EACH_ROUNDING(GQ_ROUNDED, float, f, fmaf)
GQ_EACH_ROUNDING(GQ_ROUNDED, double, d, fma)
GQ_DEVICE float __frsqrt_rn(float x) { return (float)(1 / sqrt((double)x)); }
// clang-format on
