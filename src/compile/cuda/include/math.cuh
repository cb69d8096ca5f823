// The functions of <math.h> for the device, and those that CUDA adds to them.
#pragma once

namespace __gq
{
template <class T> using IfInteger = decltype((void)(+T() % 1), double());
template <bool> struct DoubleIf {
};
template <> struct DoubleIf<true> {
    using Type = double;
};
template <class A, class B>
using IfNumbers = typename DoubleIf<(__is_arithmetic(A) || __is_enum(A)) &&
                                    (__is_arithmetic(B) || __is_enum(B))>::Type;
} // namespace __gq

// Given `name` for floats and doubles, these add C's `namef` and C++'s forms for integers.
#define GQ_FORMS_1(name)                                                                           \
    GQ_DEVICE auto name##f(float x) { return name(x); }                                            \
    template <class T, class = __gq::IfInteger<T>> GQ_DEVICE auto name(T x)                        \
    {                                                                                              \
        return name((double)x);                                                                    \
    }
#define GQ_FORMS_2(name)                                                                           \
    GQ_DEVICE float name##f(float x, float y) { return name(x, y); }                               \
    template <class A, class B> GQ_DEVICE __gq::IfNumbers<A, B> name(A x, B y)                     \
    {                                                                                              \
        return name((double)x, (double)y);                                                         \
    }

// A function of `x`, or of `x` and `y`, which have the type T.
#define GQ_EACH_REAL(define, ...) define(float, f, __VA_ARGS__) define(double, , __VA_ARGS__)
#define GQ_BODY_1(T, f, name, ...)                                                                 \
    GQ_DEVICE auto name(T x) { return __VA_ARGS__; }
#define GQ_BODY_2(T, f, name, ...)                                                                 \
    GQ_DEVICE T name(T x, T y) { return __VA_ARGS__; }
#define GQ_DERIVED_1(name, ...) GQ_EACH_REAL(GQ_BODY_1, name, __VA_ARGS__) GQ_FORMS_1(name)
#define GQ_DERIVED_2(name, ...) GQ_EACH_REAL(GQ_BODY_2, name, __VA_ARGS__) GQ_FORMS_2(name)

// A primitive that a card has an instruction for, or takes from libdevice.
#define GQ_OWN_1(T, f, name) GQ_BODY_1(T, f, __gq_##name, __builtin_##name##f(x))
#define GQ_OWN_2(T, f, name) GQ_BODY_2(T, f, __gq_##name, __builtin_##name##f(x, y))
#define GQ_LINKED(R, T, f, name, parameters, arguments)                                            \
    extern "C" __device__ R __nv_##name##f parameters;                                             \
    GQ_DEVICE R __gq_##name parameters { return __nv_##name##f arguments; }
#define GQ_LINKED_1(T, f, name) GQ_LINKED(T, T, f, name, (T x), (x))
#define GQ_LINKED_2(T, f, name) GQ_LINKED(T, T, f, name, (T x, T y), (x, y))
#define GQ_PRIMITIVE_1(way, name) GQ_EACH_REAL(way##_1, name) GQ_DERIVED_1(name, __gq_##name(x))
#define GQ_PRIMITIVE_2(way, name) GQ_EACH_REAL(way##_2, name) GQ_DERIVED_2(name, __gq_##name(x, y))

// clang-format off
GQ_PRIMITIVE_1(GQ_OWN, fabs)       GQ_PRIMITIVE_1(GQ_OWN, floor)     GQ_PRIMITIVE_1(GQ_OWN, ceil)
GQ_PRIMITIVE_1(GQ_OWN, trunc)      GQ_PRIMITIVE_1(GQ_OWN, rint)      GQ_PRIMITIVE_1(GQ_OWN, round)
GQ_PRIMITIVE_2(GQ_OWN, copysign)
GQ_PRIMITIVE_1(GQ_LINKED, acos)    GQ_PRIMITIVE_1(GQ_LINKED, acosh)  GQ_PRIMITIVE_1(GQ_LINKED, asin)
GQ_PRIMITIVE_1(GQ_LINKED, asinh)   GQ_PRIMITIVE_1(GQ_LINKED, atan)   GQ_PRIMITIVE_1(GQ_LINKED, atanh)
GQ_PRIMITIVE_1(GQ_LINKED, cbrt)    GQ_PRIMITIVE_1(GQ_LINKED, cos)    GQ_PRIMITIVE_1(GQ_LINKED, cosh)
GQ_PRIMITIVE_1(GQ_LINKED, cospi)   GQ_PRIMITIVE_1(GQ_LINKED, erf)    GQ_PRIMITIVE_1(GQ_LINKED, erfc)
GQ_PRIMITIVE_1(GQ_LINKED, erfcinv) GQ_PRIMITIVE_1(GQ_LINKED, erfcx)  GQ_PRIMITIVE_1(GQ_LINKED, erfinv)
GQ_PRIMITIVE_1(GQ_LINKED, exp)     GQ_PRIMITIVE_1(GQ_LINKED, exp10)  GQ_PRIMITIVE_1(GQ_LINKED, exp2)
GQ_PRIMITIVE_1(GQ_LINKED, expm1)
GQ_PRIMITIVE_1(GQ_LINKED, lgamma)  GQ_PRIMITIVE_1(GQ_LINKED, log)    GQ_PRIMITIVE_1(GQ_LINKED, log10)
GQ_PRIMITIVE_1(GQ_LINKED, log1p)   GQ_PRIMITIVE_1(GQ_LINKED, log2)   GQ_PRIMITIVE_1(GQ_LINKED, logb)
GQ_PRIMITIVE_1(GQ_LINKED, normcdf) GQ_PRIMITIVE_1(GQ_LINKED, rcbrt)  GQ_PRIMITIVE_1(GQ_LINKED, rsqrt)
GQ_PRIMITIVE_1(GQ_LINKED, sin)     GQ_PRIMITIVE_1(GQ_LINKED, sinh)   GQ_PRIMITIVE_1(GQ_LINKED, sinpi)
GQ_PRIMITIVE_1(GQ_LINKED, tan)     GQ_PRIMITIVE_1(GQ_LINKED, tanh)   GQ_PRIMITIVE_1(GQ_LINKED, tgamma)
GQ_PRIMITIVE_1(GQ_LINKED, normcdfinv)
GQ_PRIMITIVE_1(GQ_LINKED, cyl_bessel_i0)                             GQ_PRIMITIVE_1(GQ_LINKED, cyl_bessel_i1)
GQ_PRIMITIVE_1(GQ_LINKED, j0)      GQ_PRIMITIVE_1(GQ_LINKED, j1)
GQ_PRIMITIVE_1(GQ_LINKED, y0)      GQ_PRIMITIVE_1(GQ_LINKED, y1)
GQ_PRIMITIVE_2(GQ_LINKED, atan2)   GQ_PRIMITIVE_2(GQ_LINKED, fdim)   GQ_PRIMITIVE_2(GQ_LINKED, fmod)
GQ_PRIMITIVE_2(GQ_LINKED, hypot)   GQ_PRIMITIVE_2(GQ_LINKED, pow)    GQ_PRIMITIVE_2(GQ_LINKED, nextafter)
GQ_PRIMITIVE_2(GQ_LINKED, remainder)

GQ_DEVICE float sqrt(float x) { return __builtin_sqrtf(x); }
GQ_DEVICE double sqrt(double x) { return __builtin_sqrt(x); }
GQ_FORMS_1(sqrt)
GQ_DERIVED_1(nearbyint, rint(x))
GQ_DERIVED_1(lrint, (long)rint(x))
GQ_DERIVED_1(llrint, (long long)rint(x))
GQ_DERIVED_1(lround, (long)round(x))
GQ_DERIVED_1(llround, (long long)round(x))
GQ_DERIVED_2(rhypot, 1 / hypot((double)x, (double)y))

// Unlike OpenCL C's, these put -0 below +0.
#define GQ_SIGNED(T, f, name) GQ_BODY_2(T, f, __gq_signed_##name, __builtin_##name##f(x, y))
GQ_EACH_REAL(GQ_SIGNED, fmin) GQ_DERIVED_2(fmin, __gq_signed_fmin(x, y))
GQ_EACH_REAL(GQ_SIGNED, fmax) GQ_DERIVED_2(fmax, __gq_signed_fmax(x, y))

// Those with other parameters. `f` is the suffix of C's name.
#define GQ_BOTH_NAMES(R, f, name, parameters, ...)                                                 \
    GQ_DEVICE R name parameters { __VA_ARGS__; }                                                   \
    GQ_SUFFIXED_##f(GQ_DEVICE R name##f parameters { __VA_ARGS__; })
#define GQ_SUFFIXED_f(...) __VA_ARGS__
#define GQ_SUFFIXED_(...)
#define GQ_LINKED_AS(R, T, f, name, parameters, arguments)                                         \
    GQ_LINKED(R, T, f, name, parameters, arguments)                                                \
    GQ_BOTH_NAMES(R, f, name, parameters, return __gq_##name arguments)
#define GQ_OTHERS(T, f, unused)                                                                    \
    GQ_LINKED_AS(T, T, f, ldexp, (T x, int power), (x, power))                                     \
    GQ_LINKED_AS(T, T, f, frexp, (T x, int *power), (x, power))                                    \
    GQ_LINKED_AS(T, T, f, modf, (T x, T *whole), (x, whole))                                       \
    GQ_LINKED_AS(T, T, f, jn, (int order, T x), (order, x))                                        \
    GQ_LINKED_AS(T, T, f, yn, (int order, T x), (order, x))                                        \
    GQ_LINKED(T, T, f, remquo, (T x, T y, int *quotient), (x, y, quotient))                        \
    GQ_LINKED(int, T, f, ilogb, (T x), (x))                                                        \
    GQ_BOTH_NAMES(T, f, remquo, (T x, T y, int *quotient),                                         \
        const T rest = __gq_remquo(x, y, quotient); *quotient %= 8; return rest)                   \
    GQ_BOTH_NAMES(int, f, ilogb, (T x), return x != x ? -__INT_MAX__ - 1 : __gq_ilogb(x))          \
    GQ_BOTH_NAMES(T, f, fma, (T x, T y, T z), return __builtin_fma##f(x, y, z))                    \
    GQ_BOTH_NAMES(T, f, scalbn, (T x, int power), return ldexp(x, power))                          \
    GQ_BOTH_NAMES(T, f, scalbln, (T x, long power),                                                \
        return ldexp(x, (int)(power < -9999 ? -9999 : power > 9999 ? 9999 : power)))               \
    GQ_DEVICE T nan##f(const char *) { return __builtin_nan##f(""); }                              \
    GQ_BOTH_NAMES(void, f, sincos, (T x, T *s, T *c), *s = sin(x); *c = cos(x))                    \
    GQ_BOTH_NAMES(void, f, sincospi, (T x, T *s, T *c), *s = sinpi(x); *c = cospi(x))              \
    GQ_DEVICE T norm3d##f(T x, T y, T z) { return hypot(hypot(x, y), z); }                         \
    GQ_DEVICE T norm4d##f(T x, T y, T z, T w) { return hypot(hypot(x, y), hypot(z, w)); }          \
    GQ_DEVICE T rnorm3d##f(T x, T y, T z) { return 1 / norm3d##f(x, y, z); }                       \
    GQ_DEVICE T rnorm4d##f(T x, T y, T z, T w) { return 1 / norm4d##f(x, y, z, w); }               \
    GQ_DEVICE T norm##f(int count, const T *parts)                                                 \
    {                                                                                              \
        T length = 0;                                                                              \
        while (count-- > 0)                                                                        \
            length = hypot(length, *parts++);                                                      \
        return length;                                                                             \
    }                                                                                              \
    GQ_DEVICE T rnorm##f(int count, const T *parts) { return 1 / norm##f(count, parts); }          \
    GQ_DEVICE T abs(T x) { return fabs(x); }                                                       \
    GQ_DEVICE bool isnan(T x) { return x != x; }                                                   \
    GQ_DEVICE bool isinf(T x) { return fabs(x) == __builtin_inf##f(); }                            \
    GQ_DEVICE bool isfinite(T x) { return fabs(x) < __builtin_inf##f(); }                          \
    GQ_DEVICE bool signbit(T x) { return copysign((T)1, x) < 0; }                                  \
    GQ_DEVICE int __isnan##f(T x) { return isnan(x); }                                             \
    GQ_DEVICE int __isinf##f(T x) { return isinf(x); }                                             \
    GQ_DEVICE int __finite##f(T x) { return isfinite(x); }                                         \
    GQ_DEVICE int __signbit##f(T x) { return signbit(x); }
GQ_EACH_REAL(GQ_OTHERS, )
template <class T, class = __gq::IfInteger<T>> GQ_DEVICE double ldexp(T x, int power) { return ldexp((double)x, power); }
GQ_DEVICE bool isnormal(float x) { return isfinite(x) && fabs(x) >= __FLT_MIN__; }
GQ_DEVICE bool isnormal(double x) { return isfinite(x) && fabs(x) >= __DBL_MIN__; }
GQ_DEVICE float fdividef(float x, float y) { return x / y; }
GQ_DEVICE double fdivide(double x, double y) { return x / y; }

#define GQ_ABS(T, name)                                                                            \
    GQ_DEVICE T name(T x) { return (T)__builtin_elementwise_abs(x); }
GQ_ABS(int, abs) GQ_ABS(long, abs) GQ_ABS(long long, abs) GQ_ABS(long, labs) GQ_ABS(long long, llabs)

// The fast forms, which are less exact.
#define GQ_FAST(name, primitive, ...)                                                              \
    GQ_DEVICE float __gq_##primitive(float x) { return __VA_ARGS__; }                              \
    GQ_DEVICE float name(float x) { return __gq_##primitive(x); }
GQ_FAST(__sinf, native_sin, __nvvm_sin_approx_f(x))
GQ_FAST(__cosf, native_cos, __nvvm_cos_approx_f(x))
GQ_FAST(__tanf, native_tan, __nvvm_div_approx_f(__nvvm_sin_approx_f(x), __nvvm_cos_approx_f(x)))
GQ_FAST(__expf, native_exp, __nvvm_ex2_approx_f(x * 1.44269504f))
GQ_FAST(__exp10f, native_exp10, __nvvm_ex2_approx_f(x * 3.32192809f))
GQ_FAST(__log2f, native_log2, __nvvm_lg2_approx_f(x))
GQ_FAST(__logf, native_log, __nvvm_lg2_approx_f(x) * 0.693147181f)
GQ_FAST(__log10f, native_log10, __nvvm_lg2_approx_f(x) * 0.301029996f)
GQ_FAST(__tanhf, native_tanh, __nv_tanhf(x))
GQ_DEVICE float __gq_powr(float x, float y) { return __nvvm_ex2_approx_f(y * __nvvm_lg2_approx_f(x)); }
GQ_DEVICE float __gq_native_divide(float x, float y) { return __nvvm_div_approx_f(x, y); }
GQ_DEVICE float __powf(float x, float y) { return __gq_powr(x, y); }
GQ_DEVICE float __fdividef(float x, float y)
{
    return __gq_native_divide(x, y * (fabs(y) > 0x1p126f ? 0x1p126f : 1.0f));
}
GQ_DEVICE void __sincosf(float x, float *s, float *c) { *s = __sinf(x); *c = __cosf(x); }
GQ_DEVICE float __saturatef(float x) { return fmin(fmax(x, 0.0f), 1.0f) + 0.0f; }

// Host code may call these too, and not every C library declares them.
#define GQ_ON_HOST(name) extern "C" double name(double) noexcept; extern "C" float name##f(float) noexcept;
GQ_ON_HOST(rsqrt) GQ_ON_HOST(rcbrt) GQ_ON_HOST(sinpi) GQ_ON_HOST(cospi) GQ_ON_HOST(erfinv)
GQ_ON_HOST(erfcinv) GQ_ON_HOST(erfcx) GQ_ON_HOST(normcdf) GQ_ON_HOST(normcdfinv)

namespace std
{
using ::abs, ::acos, ::acosh, ::asin, ::asinh, ::atan, ::atan2, ::atanh, ::cbrt, ::ceil, ::copysign,
    ::cos, ::cosh, ::erf, ::erfc, ::exp, ::exp2, ::expm1, ::fabs, ::fdim, ::floor, ::fma, ::fmax,
    ::fmin, ::fmod, ::frexp, ::hypot, ::ilogb, ::isfinite, ::isinf, ::isnan, ::isnormal, ::ldexp,
    ::lgamma, ::llrint, ::llround, ::log, ::log10, ::log1p, ::log2, ::logb, ::lrint, ::lround,
    ::modf, ::nearbyint, ::nextafter, ::pow, ::remainder, ::remquo, ::rint, ::round, ::scalbln,
    ::scalbn, ::signbit, ::sin, ::sinh, ::sqrt, ::tan, ::tanh, ::tgamma, ::trunc;
// The standard has these, and some C++ libraries lack them.
using ::ceilf, ::cosf, ::expf, ::fabsf, ::floorf, ::fmodf, ::logf, ::powf, ::sinf, ::sqrtf, ::tanhf;
} // namespace std
// clang-format on
