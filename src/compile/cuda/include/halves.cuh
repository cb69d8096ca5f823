// The two floating types of 16 bits, __half and __nv_bfloat16, and their pairs. An operation is
// computed in a wider type and rounded once, which gives the same result.
#pragma once

// clang-format off
GQ_BOTH unsigned short __gq_as_bits(_Float16 x) { return __builtin_bit_cast(unsigned short, x); }
GQ_BOTH _Float16 __gq_as_half(unsigned short bits) { return __builtin_bit_cast(_Float16, bits); }

namespace __gq
{
struct HalfFormat {
    static GQ_BOTH float widen(unsigned short bits) { return __gq_as_half(bits); }
    static GQ_BOTH unsigned short nearest(float x) { return __gq_as_bits((_Float16)x); }
};

struct BrainFormat {
    static GQ_BOTH float widen(unsigned short bits) { return __builtin_bit_cast(float, (unsigned)bits << 16); }
    static GQ_BOTH unsigned short nearest(float x)
    {
        const unsigned bits = __builtin_bit_cast(unsigned, x);
        return x != x ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
    }
};

// The float next to `x` whose last bit is set, unless one is equal. It rounds to 16 bits as `x` does.
template <class T> GQ_BOTH float sticky(T x)
{
    if constexpr (std::is_integral_v<T> && sizeof(T) == 8)
        x = fabs((double)x) >= 0x1p53 && x & 0x7ff ? (x & ~(T)0x7ff) | 0x800 : x;
    const float near = (float)x;
    if constexpr (sizeof(T) < 4 || std::is_same_v<T, float>) {
        return near;
    } else {
        const unsigned bits = __builtin_bit_cast(unsigned, near);
        const double exact = (double)x;
        return near == exact || near != near ? near
               : __builtin_bit_cast(float, (bits - (__builtin_fabs(near) > __builtin_fabs(exact))) | 1);
    }
}

// The same for a multiply-add, as a double.
GQ_DEVICE double sticky_fma(double a, double b, double c)
{
    const double low = __fma_rd(a, b, c), high = __fma_ru(a, b, c);
    return __double_as_longlong(low) & 1 ? low : high;
}

enum Direction { rn, rz, ru, rd };
template <class Format> GQ_BOTH unsigned short narrow(float x, Direction direction)
{
    const unsigned short bits = Format::nearest(x);
    if (direction == rn)
        return bits;
    const float size = __builtin_fabsf(Format::widen(bits)), exact = __builtin_fabsf(x);
    return direction == (x < 0 ? rd : ru) ? bits + (size < exact) : bits - (size > exact);
}
} // namespace __gq

#define GQ_ASSIGNMENT(H, sign)                                                                     \
    GQ_BOTH H &operator sign##=(H &a, const H &b) { return a = a sign b; }
#define GQ_HALF_OPERATOR(H, name, sign)                                                            \
    GQ_BOTH H operator sign(const H &a, const H &b) { const float x = a, y = b; return x sign y; } \
    GQ_BOTH H##2 operator sign(const H##2 &a, const H##2 &b) { return {a.x sign b.x, a.y sign b.y}; } \
    GQ_ASSIGNMENT(H, sign) GQ_ASSIGNMENT(H##2, sign)                                               \
    GQ_HALF_2(H, __h##name, __h##name##2, a sign b)                                                \
    GQ_HALF_2(H, __h##name##_rn, __h##name##2_rn, a sign b)                                        \
    GQ_HALF_2(H, __h##name##_sat, __h##name##2_sat, __saturatef(a sign b))
// A function of `a`, `b` and `c`, and its form for pairs.
#define GQ_HALF_1(H, name, pair, ...)                                                              \
    GQ_DEVICE H name(H a) { return __VA_ARGS__; }                                                  \
    GQ_DEVICE H##2 pair(H##2 a) { return {name(a.x), name(a.y)}; }
#define GQ_HALF_2(H, name, pair, ...)                                                              \
    GQ_DEVICE H name(H a, H b) { return __VA_ARGS__; }                                             \
    GQ_DEVICE H##2 pair(H##2 a, H##2 b) { return {name(a.x, b.x), name(a.y, b.y)}; }
#define GQ_HALF_3(H, name, pair, ...)                                                              \
    GQ_DEVICE H name(H a, H b, H c) { return __VA_ARGS__; }                                        \
    GQ_DEVICE H##2 pair(H##2 a, H##2 b, H##2 c) { return {name(a.x, b.x, c.x), name(a.y, b.y, c.y)}; }
#define GQ_HALF_MATH(H, name) GQ_HALF_1(H, h##name, h2##name, name((float)a))
#define GQ_HALF_TEST(H, name, ...)                                                                 \
    GQ_DEVICE bool __h##name(H a, H b) { return __VA_ARGS__; }                                     \
    GQ_DEVICE H##2 __h##name##2(H##2 a, H##2 b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; } \
    GQ_DEVICE bool __hb##name##2(H##2 a, H##2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }
#define GQ_HALF_RELATION(H, name, sign)                                                            \
    GQ_BOTH bool operator sign(const H &a, const H &b) { return (float)a sign (float)b; }          \
    GQ_BOTH bool operator sign(const H##2 &a, const H##2 &b) { return a.x sign b.x && a.y sign b.y; } \
    GQ_HALF_TEST(H, name, !__hisnan(a) && !__hisnan(b) && a sign b)                                \
    GQ_HALF_TEST(H, name##u, __hisnan(a) || __hisnan(b) || a sign b)
#define GQ_HALF_FROM(mode, H, name, From, from)                                                    \
    GQ_BOTH H __##from##2##name##_##mode(From x) { return H##_raw{__gq::narrow<H::Format>(__gq::sticky(x), __gq::mode)}; }
#define GQ_HALF_ROUNDINGS(mode, cl, ptx, whole, H, name)                                           \
    GQ_TO_INTEGERS(mode, cl, ptx, whole, H, name, (float))                                         \
    GQ_DEVICE short __##name##2short_##mode(H x) { return __gq::saturate<short>(__##name##2int_##mode(x)); } \
    GQ_DEVICE unsigned short __##name##2ushort_##mode(H x) { return __gq::saturate<unsigned short>(__##name##2int_##mode(x)); } \
    GQ_HALF_FROM(mode, H, name, float, float) GQ_HALF_FROM(mode, H, name, int, int)                \
    GQ_HALF_FROM(mode, H, name, unsigned, uint) GQ_HALF_FROM(mode, H, name, short, short)          \
    GQ_HALF_FROM(mode, H, name, unsigned short, ushort) GQ_HALF_FROM(mode, H, name, long long, ll) \
    GQ_HALF_FROM(mode, H, name, unsigned long long, ull)
// A template, so that no number is converted to match it.
#define GQ_HALF_SHUFFLE(H, name)                                                                   \
    template <class T, std::enable_if_t<std::is_same_v<T, H> || std::is_same_v<T, H##2>, int> = 0> \
    GQ_DEVICE T name(unsigned mask, T value, int lane, int width = 32)                             \
    {                                                                                              \
        if constexpr (std::is_same_v<T, H>)                                                        \
            return H##_raw{(unsigned short)name(mask, (int)value.__x, lane, width)};               \
        else                                                                                       \
            return {name(mask, value.x, lane, width), name(mask, value.y, lane, width)};           \
    }

// H is the type, and `name` is what the names of its conversions call it.
#define GQ_HALVES(H, name, ItsFormat)                                                              \
    struct H##_raw { unsigned short x; };                                                          \
    struct H {                                                                                     \
        using Format = __gq::ItsFormat;                                                            \
        unsigned short __x;                                                                        \
        H() = default;                                                                             \
        constexpr H(H##_raw raw) : __x(raw.x) {}                                                   \
        template <class T, class = __gq::IfNumbers<T, T>>                                          \
        GQ_BOTH H(T x) : __x(Format::nearest(__gq::sticky(x))) {}                                  \
        GQ_BOTH operator float() const { return Format::widen(__x); }                              \
        GQ_BOTH operator H##_raw() const { return {__x}; }                                         \
    };                                                                                             \
    struct __align__(4) H##2 {                                                                     \
        H x, y;                                                                                    \
        H##2() = default;                                                                          \
        constexpr H##2(const H &low, const H &high) : x(low), y(high) {}                           \
    };                                                                                             \
    GQ_EACH_ROUNDING(GQ_HALF_ROUNDINGS, H, name)                                                   \
    GQ_BOTH H __float2##name(float x) { return x; }                                                \
    GQ_BOTH H __double2##name(double x) { return x; }                                              \
    GQ_BOTH float __##name##2float(H x) { return x; }                                              \
    GQ_BOTH short __##name##_as_short(H x) { return x.__x; }                                       \
    GQ_BOTH unsigned short __##name##_as_ushort(H x) { return x.__x; }                             \
    GQ_BOTH H __short_as_##name(short bits) { return H##_raw{(unsigned short)bits}; }              \
    GQ_BOTH H __ushort_as_##name(unsigned short bits) { return H##_raw{bits}; }                    \
    GQ_BOTH H##2 make_##name##2(H low, H high) { return {low, high}; }                             \
    GQ_BOTH H##2 __halves2##name##2(H low, H high) { return {low, high}; }                         \
    GQ_BOTH H##2 __##name##2##name##2(H x) { return {x, x}; }                                      \
    GQ_BOTH H##2 __float2##name##2_rn(float x) { return {x, x}; }                                  \
    GQ_BOTH H##2 __floats2##name##2_rn(float low, float high) { return {low, high}; }              \
    GQ_BOTH H##2 __float22##name##2_rn(float2 x) { return {x.x, x.y}; }                            \
    GQ_BOTH float2 __##name##22float2(H##2 x) { return {x.x, x.y}; }                               \
    GQ_BOTH float __low2float(H##2 x) { return x.x; }                                              \
    GQ_BOTH float __high2float(H##2 x) { return x.y; }                                             \
    GQ_BOTH H __low2##name(H##2 x) { return x.x; }                                                 \
    GQ_BOTH H __high2##name(H##2 x) { return x.y; }                                                \
    GQ_BOTH H##2 __low2##name##2(H##2 x) { return {x.x, x.x}; }                                    \
    GQ_BOTH H##2 __high2##name##2(H##2 x) { return {x.y, x.y}; }                                   \
    GQ_BOTH H##2 __lows2##name##2(H##2 a, H##2 b) { return {a.x, b.x}; }                           \
    GQ_BOTH H##2 __highs2##name##2(H##2 a, H##2 b) { return {a.y, b.y}; }                          \
    GQ_BOTH H##2 __lowhigh2highlow(H##2 x) { return {x.y, x.x}; }                                  \
    GQ_HALF_OPERATOR(H, add, +) GQ_HALF_OPERATOR(H, sub, -)                                        \
    GQ_HALF_OPERATOR(H, mul, *) GQ_HALF_OPERATOR(H, div, /)                                        \
    GQ_DEVICE H##2 __h2div(H##2 a, H##2 b) { return a / b; }                                       \
    GQ_BOTH H operator+(const H &a) { return a; }                                                  \
    GQ_BOTH H operator-(const H &a) { return -(float)a; }                                          \
    GQ_BOTH H##2 operator-(const H##2 &a) { return {-a.x, -a.y}; }                                 \
    GQ_BOTH H &operator++(H &a) { return a += 1.0f; }                                              \
    GQ_BOTH H &operator--(H &a) { return a -= 1.0f; }                                              \
    GQ_BOTH H operator++(H &a, int) { const H old = a; ++a; return old; }                          \
    GQ_BOTH H operator--(H &a, int) { const H old = a; --a; return old; }                          \
    GQ_DEVICE bool __hisnan(H a) { return isnan((float)a); }                                       \
    GQ_DEVICE int __hisinf(H a) { return isinf((float)a) ? ((float)a < 0 ? -1 : 1) : 0; }          \
    GQ_DEVICE H##2 __hisnan2(H##2 a) { return {__hisnan(a.x), __hisnan(a.y)}; }                    \
    GQ_HALF_RELATION(H, eq, ==) GQ_HALF_RELATION(H, ne, !=) GQ_HALF_RELATION(H, lt, <)             \
    GQ_HALF_RELATION(H, le, <=) GQ_HALF_RELATION(H, gt, >) GQ_HALF_RELATION(H, ge, >=)             \
    GQ_HALF_1(H, __hneg, __hneg2, -a) GQ_HALF_1(H, __habs, __habs2, fabs((float)a))                \
    GQ_HALF_1(H, hrcp, h2rcp, 1 / (float)a)                                                        \
    GQ_HALF_2(H, __hmin, __hmin2, fmin((float)a, (float)b))                                        \
    GQ_HALF_2(H, __hmax, __hmax2, fmax((float)a, (float)b))                                        \
    GQ_HALF_2(H, __hmin_nan, __hmin2_nan, __hisnan(a) || __hisnan(b) ? a + b : __hmin(a, b))       \
    GQ_HALF_2(H, __hmax_nan, __hmax2_nan, __hisnan(a) || __hisnan(b) ? a + b : __hmax(a, b))       \
    GQ_HALF_3(H, __hfma, __hfma2, __gq::sticky_fma(a, b, c))                                       \
    GQ_HALF_3(H, __hfma_sat, __hfma2_sat, __saturatef(__hfma(a, b, c)))                            \
    GQ_HALF_3(H, __hfma_relu, __hfma2_relu, __hmax_nan(__hfma(a, b, c), 0.0f))                     \
    GQ_HALF_MATH(H, sqrt) GQ_HALF_MATH(H, rsqrt) GQ_HALF_MATH(H, sin) GQ_HALF_MATH(H, cos)         \
    GQ_HALF_MATH(H, exp) GQ_HALF_MATH(H, exp2) GQ_HALF_MATH(H, exp10) GQ_HALF_MATH(H, tanh)        \
    GQ_HALF_MATH(H, log) GQ_HALF_MATH(H, log2) GQ_HALF_MATH(H, log10) GQ_HALF_MATH(H, floor)       \
    GQ_HALF_MATH(H, ceil) GQ_HALF_MATH(H, trunc) GQ_HALF_MATH(H, rint)                             \
    GQ_HALF_SHUFFLE(H, __shfl_sync) GQ_HALF_SHUFFLE(H, __shfl_up_sync)                             \
    GQ_HALF_SHUFFLE(H, __shfl_down_sync) GQ_HALF_SHUFFLE(H, __shfl_xor_sync)
GQ_HALVES(__half, half, HalfFormat)
GQ_HALVES(__nv_bfloat16, bfloat16, BrainFormat)

GQ_DEVICE _Float16 __gq_atomic_add(_Float16 *at, _Float16 value)
{
    unsigned short old;
    asm volatile("atom.add.noftz.f16 %0, [%1], %2;" : "=h"(old) : "l"(at), "h"(__gq_as_bits(value)) : "memory");
    return __gq_as_half(old);
}
GQ_DEVICE __half atomicAdd(__half *address, __half value)
{
    return __ushort_as_half(__gq_as_bits(__gq_atomic_add((_Float16 *)address, __gq_as_half(value.__x))));
}
GQ_DEVICE __nv_bfloat16 atomicAdd(__nv_bfloat16 *address, __nv_bfloat16 value)
{
    unsigned short old = 0, expected;
    do {
        expected = old;
        old = atomicCAS(&address->__x, expected, (__ushort_as_bfloat16(expected) + value).__x);
    } while (old != expected);
    return __ushort_as_bfloat16(old);
}
#define GQ_PAIR_ATOMIC(T)                                                                          \
    GQ_DEVICE T atomicAdd(T *address, T value) { return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)}; }
GQ_PAIR_ATOMIC(__half2) GQ_PAIR_ATOMIC(__nv_bfloat162)
// clang-format on
