// min and max, the integer intrinsics and the bit casts.
#pragma once

// clang-format off
#define GQ_BOUND(T, name, bound, A, B)                                                             \
    GQ_BOTH T name(A a, B b) { return __gq_##bound((T)a, (T)b); }
#define GQ_BOUNDS(T, A, B) GQ_BOUND(T, min, min, A, B) GQ_BOUND(T, max, max, A, B)
#define GQ_ORDERED(T)                                                                              \
    GQ_BOTH T __gq_min(T a, T b) { return a < b ? a : b; }                                         \
    GQ_BOTH T __gq_max(T a, T b) { return a < b ? b : a; }                                         \
    GQ_BOUNDS(T, T, T)
#define GQ_BOTH_SIGNS(T)                                                                           \
    GQ_ORDERED(T) GQ_ORDERED(unsigned T)                                                           \
    GQ_BOUNDS(unsigned T, T, unsigned T) GQ_BOUNDS(unsigned T, unsigned T, T)
GQ_BOTH_SIGNS(int) GQ_BOTH_SIGNS(long) GQ_BOTH_SIGNS(long long)
#define GQ_REAL_BOUNDS(T, A, B)                                                                    \
    GQ_BOTH T min(A a, B b) { return fmin((T)a, (T)b); }                                           \
    GQ_BOTH T max(A a, B b) { return fmax((T)a, (T)b); }
GQ_REAL_BOUNDS(float, float, float)   GQ_REAL_BOUNDS(double, double, double)
GQ_REAL_BOUNDS(double, float, double) GQ_REAL_BOUNDS(double, double, float)
#define GQ_NAMED_BOUNDS(prefix, T) GQ_BOUND(T, prefix##min, min, T, T) GQ_BOUND(T, prefix##max, max, T, T)
GQ_NAMED_BOUNDS(u, unsigned) GQ_NAMED_BOUNDS(ll, long long) GQ_NAMED_BOUNDS(ull, unsigned long long)

#define GQ_BIT_CAST(To, name, From)                                                                \
    GQ_DEVICE To __gq_as_##name(From x) { return __builtin_bit_cast(To, x); }                      \
    GQ_DEVICE To __##name(From x) { return __gq_as_##name(x); }
GQ_BIT_CAST(int, float_as_int, float)              GQ_BIT_CAST(float, int_as_float, int)
GQ_BIT_CAST(unsigned, float_as_uint, float)        GQ_BIT_CAST(float, uint_as_float, unsigned)
GQ_BIT_CAST(long long, double_as_longlong, double) GQ_BIT_CAST(double, longlong_as_double, long long)
GQ_DEVICE int __double2hiint(double x) { return (int)(__double_as_longlong(x) >> 32); }
GQ_DEVICE int __double2loint(double x) { return (int)__double_as_longlong(x); }
GQ_DEVICE double __hiloint2double(int high, int low)
{
    return __longlong_as_double((unsigned long long)high << 32 | (unsigned)low);
}

GQ_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
GQ_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
GQ_DEVICE int __clz(int x) { return __builtin_clzg((unsigned)x, 32); }
GQ_DEVICE int __clzll(long long x) { return __builtin_clzg((unsigned long long)x, 64); }
GQ_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
GQ_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
GQ_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
GQ_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }

// The place of the set bit that is number `offset` from `base`, upwards or downwards.
GQ_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset)
{
    if (offset == 0)
        return mask >> base & 1 ? base : ~0u;
    const int step = offset > 0 ? 1 : -1;
    for (; base < 32; base += step)
        if (mask >> base & 1 && (offset -= step) == 0)
            return base;
    return ~0u;
}

#define GQ_HIGH_PRODUCT(T, name, Wide)                                                             \
    GQ_DEVICE T __gq_mul_hi(T a, T b) { return (T)((Wide)a * b >> 8 * sizeof(T)); }                \
    GQ_DEVICE T name(T a, T b) { return __gq_mul_hi(a, b); }
GQ_HIGH_PRODUCT(int, __mulhi, long)
GQ_HIGH_PRODUCT(unsigned, __umulhi, unsigned long)
GQ_HIGH_PRODUCT(long long, __mul64hi, __int128)
GQ_HIGH_PRODUCT(unsigned long long, __umul64hi, unsigned __int128)
GQ_DEVICE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
GQ_DEVICE int __mul24(int a, int b)
{
    return (unsigned)((int)((unsigned)a << 8) >> 8) * (unsigned)((int)((unsigned)b << 8) >> 8);
}
GQ_DEVICE int __hadd(int a, int b) { return (int)(((long)a + b) >> 1); }
GQ_DEVICE int __rhadd(int a, int b) { return (int)(((long)a + b + 1) >> 1); }
GQ_DEVICE unsigned __uhadd(unsigned a, unsigned b) { return (unsigned)(((long)a + b) >> 1); }
GQ_DEVICE unsigned __urhadd(unsigned a, unsigned b) { return (unsigned)(((long)a + b + 1) >> 1); }
GQ_DEVICE unsigned __sad(int a, int b, unsigned sum) { return (unsigned)max(a, b) - min(a, b) + sum; }
GQ_DEVICE unsigned __usad(unsigned a, unsigned b, unsigned sum) { return max(a, b) - min(a, b) + sum; }

namespace __gq
{
GQ_DEVICE unsigned long join(unsigned low, unsigned high) { return (unsigned long)high << 32 | low; }

// Part `index` of a word that holds several numbers of type T.
template <class T> GQ_DEVICE int part(unsigned word, int index) { return (T)(word >> 8 * sizeof(T) * index); }
template <class T> GQ_DEVICE int saturate(int x)
{
    return min(max(x, (int)std::numeric_limits<T>::min()), (int)std::numeric_limits<T>::max());
}
template <class T, class F> GQ_DEVICE unsigned each_part(unsigned a, unsigned b, F compute)
{
    unsigned word = 0;
    for (int i = 0; i < 4 / (int)sizeof(T); i++)
        word |= (unsigned)(std::make_unsigned_t<T>)compute(part<T>(a, i), part<T>(b, i)) << 8 * sizeof(T) * i;
    return word;
}
template <class A, class B> GQ_DEVICE unsigned dot(unsigned a, unsigned b, unsigned sum)
{
    for (int i = 0; i < 4 / (int)sizeof(A); i++)
        sum += (unsigned)(part<A>(a, i) * part<B>(b, i));
    return sum;
}
} // namespace __gq

GQ_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned count)
{
    return (unsigned)(__gq::join(low, high) << min(count, 32u) >> 32);
}
GQ_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned count)
{
    return (unsigned)(__gq::join(low, high) >> min(count, 32u));
}
GQ_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned count) { return __funnelshift_lc(low, high, count & 31); }
GQ_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned count) { return __funnelshift_rc(low, high, count & 31); }
GQ_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector)
{
    const auto pick = [=](int i) {
        return (unsigned)(__gq::join(low, high) >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    };
    return pick(0) | pick(1) | pick(2) | pick(3);
}

#define GQ_DOTS(T, Short, Char, Shorts, Chars)                                                     \
    GQ_DEVICE T __dp4a(T a, T b, T sum) { return __gq::dot<Char, Char>(a, b, sum); }               \
    GQ_DEVICE T __dp2a_lo(T a, T b, T sum) { return __gq::dot<Short, Char>(a, b, sum); }           \
    GQ_DEVICE T __dp2a_hi(T a, T b, T sum) { return __gq::dot<Short, Char>(a, b >> 16, sum); }     \
    GQ_DEVICE T __dp4a(Chars a, Chars b, T sum)                                                    \
    {                                                                                              \
        return (unsigned)sum + (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);                    \
    }                                                                                              \
    GQ_DEVICE T __dp2a_lo(Shorts a, Chars b, T sum) { return (unsigned)sum + (a.x * b.x + a.y * b.y); } \
    GQ_DEVICE T __dp2a_hi(Shorts a, Chars b, T sum) { return (unsigned)sum + (a.x * b.z + a.y * b.w); }
GQ_DOTS(int, short, signed char, short2, char4)
GQ_DOTS(unsigned, unsigned short, unsigned char, ushort2, uchar4)

// The SIMD intrinsics, which see a word as two shorts or four bytes. `a` and `b` are parts.
#define GQ_PACKED_AS(Part, name, second, ...)                                                      \
    GQ_DEVICE unsigned name(unsigned first, unsigned other second)                                 \
    {                                                                                              \
        using T = Part;                                                                            \
        return __gq::each_part<T>(first, other, [](int a, int b) { return __VA_ARGS__; });         \
    }
#define GQ_PACKED(sign, name, second, ...)                                                         \
    GQ_PACKED_AS(sign short, __v##name##2, second, __VA_ARGS__)                                    \
    GQ_PACKED_AS(sign char, __v##name##4, second, __VA_ARGS__)
#define GQ_PACKED_SIGNS(name, ...) GQ_PACKED(signed, name##s, , __VA_ARGS__) GQ_PACKED(unsigned, name##u, , __VA_ARGS__)
#define GQ_PACKED_TESTS(name, relation)                                                            \
    GQ_PACKED_SIGNS(cmp##name, -(a relation b)) GQ_PACKED_SIGNS(set##name, a relation b)
GQ_PACKED(signed, abs, = 0, abs(a))                  GQ_PACKED(signed, neg, = 0, -a)
GQ_PACKED(signed, absss, = 0, __gq::saturate<T>(abs(a))) GQ_PACKED(signed, negss, = 0, __gq::saturate<T>(-a))
GQ_PACKED(signed, add, , a + b)                      GQ_PACKED(signed, sub, , a - b)
GQ_PACKED(signed, addss, , __gq::saturate<T>(a + b)) GQ_PACKED(unsigned, addus, , __gq::saturate<T>(a + b))
GQ_PACKED(signed, subss, , __gq::saturate<T>(a - b)) GQ_PACKED(unsigned, subus, , __gq::saturate<T>(a - b))
GQ_PACKED(signed, cmpeq, , -(a == b))                GQ_PACKED(signed, seteq, , a == b)
GQ_PACKED(signed, cmpne, , -(a != b))                GQ_PACKED(signed, setne, , a != b)
GQ_PACKED(unsigned, haddu, , (a + b) >> 1)           GQ_PACKED_SIGNS(avg, (a + b + (a + b >= 0)) >> 1)
GQ_PACKED_SIGNS(min, min(a, b)) GQ_PACKED_SIGNS(max, max(a, b)) GQ_PACKED_SIGNS(absdiff, abs(a - b))
GQ_PACKED_TESTS(lt, <) GQ_PACKED_TESTS(le, <=) GQ_PACKED_TESTS(gt, >) GQ_PACKED_TESTS(ge, >=)
#define GQ_SUM_OF_DIFFERENCES(form, Part)                                                          \
    GQ_DEVICE unsigned __vsad##form(unsigned a, unsigned b)                                        \
    {                                                                                              \
        return __gq::dot<Part, unsigned char>(__vabsdiff##form(a, b), 0x01010101, 0);              \
    }
GQ_SUM_OF_DIFFERENCES(s2, unsigned short) GQ_SUM_OF_DIFFERENCES(u2, unsigned short)
GQ_SUM_OF_DIFFERENCES(s4, unsigned char)  GQ_SUM_OF_DIFFERENCES(u4, unsigned char)
// clang-format on
