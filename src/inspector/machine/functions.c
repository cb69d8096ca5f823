#include "inspector/machine/functions.h"

#include "inspector/checks/undefined.h"

#include <math.h>
#include <string.h>

#define UNARY(name, expression)                                                                    \
    static double name(double x)                                                                   \
    {                                                                                              \
        return expression;                                                                         \
    }
#define BINARY(name, expression)                                                                   \
    static double name(double x, double y)                                                         \
    {                                                                                              \
        return expression;                                                                         \
    }
#define INTEGER(name, expression)                                                                  \
    static Wide name(const Integers *n)                                                            \
    {                                                                                              \
        return expression;                                                                         \
    }

// Multiplying by pi first would miss the exact zeros and poles.
static double sine_of_half_turns(double x)
{
    const double turn = remainder(x, 2);
    const double sine = sin(G_PI * (fabs(turn) > 0.5 ? copysign(1, turn) - turn : turn));
    return sine == 0 ? copysign(0, x) : sine;
}

static double frexp_exponent(double x)
{
    int exponent = 0;
    frexp(x, &exponent);
    return isfinite(x) ? exponent : 0;
}

static double lgamma_sign(double x)
{
    int sign = 0;
    lgamma_r(x, &sign);
    return x <= 0 && x == floor(x) ? 0 : sign;
}

// OpenCL asks for seven bits of the quotient, and libm promises three.
static double remquo_quotient(double x, double y)
{
    const double part = fmod(fabs(x), 128 * fabs(y));
    const double quotient = fmod(round((part - remainder(part, y)) / fabs(y)), 128);
    return isnan(quotient) ? 0 : signbit(x) != signbit(y) ? -quotient : quotient;
}

static double nth_root(double x, double n)
{
    const bool is_odd = fmod(n, 2) != 0;
    if (n == 0 || (x < 0 && !is_odd))
        return NAN;
    return copysign((double)powl(fabs(x), 1.0L / n), is_odd ? x : 1);
}

static double positive_power(double x, double y)
{
    const bool has_no_limit = ((x == 0 || isinf(x)) && y == 0) || (x == 1 && isinf(y));
    return x < 0 || has_no_limit || isnan(x) || isnan(y) ? (double)NAN : pow(fabs(x), y);
}

// Solves erfc(x) = y by halving, since erfc falls all the way.
static double inverse_erfc(double y)
{
    if (!(y > 0 && y < 2))
        return y == 0 ? HUGE_VAL : y == 2 ? -HUGE_VAL : (double)NAN;
    long double low = -6, high = 28;
    for (int round = 0; round < 80; round++)
        *(erfcl((low + high) / 2) > y ? &low : &high) = (low + high) / 2;
    return y == 1 ? 0 : (double)low;
}

// Near 0, 1 - y has lost the digits of y, and a step of Newton's method restores them.
static double inverse_erf(double y)
{
    const double x = fabs(y) < 0x1p-40 ? 0 : inverse_erfc(1 - fabs(y));
    return copysign(fabs(y) < 0.5 ? x - (erf(x) - fabs(y)) * exp(x * x) / M_2_SQRTPI : x, y);
}

static double scaled_erfc(double x)
{
    if (x < 100)
        return (double)(expl((long double)x * x) * erfcl(x));
    const double t = 0.5 / x / x;
    return (1 - t * (1 - 3 * t * (1 - 5 * t * (1 - 7 * t)))) * (M_2_SQRTPI / 2) / x;
}

// The modified Bessel function of the first kind, of order 0 or 1, from its series.
static double bessel_i(double x, int order)
{
    long double sum = 0, term = order ? x / 2 : 1;
    for (int k = 1; k < 1000 && sum + term != sum; k++) {
        sum += term;
        term *= (long double)x * x / (4.0L * k * (k + order));
    }
    return (double)sum;
}

static Wide saturated_product(const Integers *n)
{
    Wide sum = 0;
    if (__builtin_mul_overflow(n->a, n->b, &sum) || __builtin_add_overflow(sum, n->c, &sum))
        return n->highest;
    return CLAMP(sum, n->lowest, n->highest);
}

static Wide reverse_bits(const Integers *n)
{
    Wide reversed = 0;
    for (unsigned i = 0; i < n->bits; i++)
        reversed = reversed << 1 | (n->a >> i & 1);
    return reversed;
}

static Wide reverse_bytes(const Integers *n)
{
    return GUINT64_SWAP_LE_BE((guint64)n->a) >> (64 - n->bits);
}

__extension__ typedef unsigned __int128 UnsignedWide;

// clang-format off
UNARY(acos_in_turns, acos(x) / G_PI)
UNARY(asin_in_turns, asin(x) / G_PI)
UNARY(atan_in_turns, atan(x) / G_PI)
UNARY(cosine_of_half_turns, sin(G_PI * (0.5 - fabs(remainder(x, 2)))))
UNARY(tangent_of_half_turns, sine_of_half_turns(x) / cosine_of_half_turns(x))
UNARY(reciprocal, 1 / x)
UNARY(reciprocal_root, 1 / sqrt(x))
UNARY(to_degrees, x * (180 / G_PI))
UNARY(to_radians, x * (G_PI / 180))
UNARY(sign_of, isnan(x) ? 0 : x == 0 ? x : copysign(1, x))
UNARY(integer_logb, isnan(x) ? G_MAXINT32 : ilogb(x))
UNARY(frexp_fraction, frexp(x, &(int){0}))
UNARY(modf_fraction, modf(x, &(double){0}))
UNARY(fraction, isinf(x) || x == 0 ? copysign(0, x) : isnan(x) ? x : fmin(x - floor(x), 1 - 0x1p-53))
UNARY(single_fraction, isnan(x) ? x : fmin(fraction(x), 1 - 0x1p-24))
UNARY(reciprocal_cube_root, 1 / cbrt(x))
UNARY(normal_share, (double)erfcl(-x * sqrtl(0.5L)) / 2)
UNARY(normal_quantile, x > 0.25 ? G_SQRT2 * inverse_erf(2 * x - 1) : -G_SQRT2 * inverse_erfc(2 * x))
UNARY(bessel_i0, bessel_i(x, 0))
UNARY(bessel_i1, bessel_i(x, 1))
BINARY(bessel_j, x < 0 || x > 1000 ? (double)NAN : jn((int)x, y))
BINARY(bessel_y, x < 0 || x > 1000 ? (double)NAN : yn((int)x, y))
BINARY(quotient, x / y)
BINARY(atan2_in_turns, atan2(x, y) / G_PI)
BINARY(scale, ldexp(x, (int)y))
BINARY(larger_magnitude, fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y))
BINARY(smaller_magnitude, fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y))
BINARY(single_nextafter, (double)nextafterf((float)x, (float)y))

INTEGER(absolute, n->a < 0 ? -n->a : n->a)
INTEGER(distance, n->a < n->b ? n->b - n->a : n->a - n->b)
INTEGER(saturated_sum, CLAMP(n->a + n->b, n->lowest, n->highest))
INTEGER(saturated_difference, CLAMP(n->a - n->b, n->lowest, n->highest))
INTEGER(half_sum, (n->a + n->b) >> 1)
INTEGER(rounded_half_sum, (n->a + n->b + 1) >> 1)
INTEGER(high_product, (Wide)((UnsignedWide)n->a * (UnsignedWide)n->b >> n->bits))
INTEGER(high_product_plus, high_product(n) + n->c)
INTEGER(joined, (Wide)((UnsignedWide)n->a << n->bits | ((guint64)n->b & low_bits(n->bits))))
INTEGER(funnel_left, (Wide)((UnsignedWide)joined(n) << (n->c & (n->bits - 1)) >> n->bits))
INTEGER(funnel_right, joined(n) >> (n->c & (n->bits - 1)))
INTEGER(rotated, funnel_left(&(Integers){n->a, n->a, n->b, .bits = n->bits}))

// A name that ends in "/f" is the function's form for floats, where that differs.
static const RealFunction real_functions[] = {
    {"acos", acos, NULL, true},            {"acosh", acosh, NULL, true},
    {"acospi", acos_in_turns, NULL, true}, {"asin", asin, NULL, true},
    {"asinh", asinh, NULL, true},          {"asinpi", asin_in_turns, NULL, true},
    {"atan", atan, NULL, true},            {"atan2", NULL, atan2, true},
    {"atanh", atanh, NULL, true},          {"atanpi", atan_in_turns, NULL, true},
    {"atan2pi", NULL, atan2_in_turns, true}, {"cbrt", cbrt, NULL, true},
    {"cos", cos, NULL, true, cosf},        {"cosh", cosh, NULL, true},
    {"cospi", cosine_of_half_turns, NULL, true}, {"degrees", to_degrees, NULL, true},
    {"divide", NULL, quotient, true},      {"erf", erf, NULL, true},
    {"erfc", erfc, NULL, true},            {"exp", exp, NULL, true, expf},
    {"exp2", exp2, NULL, true, exp2f},     {"exp10", exp10, NULL, true},
    {"expm1", expm1, NULL, true},          {"fdim", NULL, fdim},
    {"fmod", NULL, fmod},                  {"fract", fraction},
    {"fract/f", single_fraction},          {"fract.2", floor},
    {"frexp", frexp_fraction},             {"frexp.2", frexp_exponent},
    {"hypot", NULL, hypot, true},          {"ilogb", integer_logb},
    {"ldexp", NULL, scale},                {"lgamma", lgamma, NULL, true},
    {"lgamma_r", lgamma, NULL, true},      {"lgamma_r.2", lgamma_sign},
    {"log", log, NULL, true, logf},        {"log2", log2, NULL, true, log2f},
    {"log10", log10, NULL, true},          {"log1p", log1p, NULL, true},
    {"logb", logb},                        {"maxmag", NULL, larger_magnitude},
    {"minmag", NULL, smaller_magnitude},   {"modf", modf_fraction},
    {"modf.2", trunc},                     {"nextafter", NULL, nextafter},
    {"nextafter/f", NULL, single_nextafter}, {"pow", NULL, pow, true},
    {"pown", NULL, pow, true},             {"powr", NULL, positive_power, true},
    {"radians", to_radians, NULL, true},   {"recip", reciprocal, NULL, true},
    {"remainder", NULL, remainder},        {"remquo", NULL, remainder},
    {"remquo.2", NULL, remquo_quotient},   {"rootn", NULL, nth_root, true},
    {"round", round},                      {"rsqrt", reciprocal_root, NULL, true},
    {"sign", sign_of},                     {"sin", sin, NULL, true, sinf},
    {"sincos", sin, NULL, true},           {"sincos.2", cos},
    {"sinh", sinh, NULL, true},            {"sinpi", sine_of_half_turns, NULL, true},
    {"sqrt", sqrt, NULL, true},            {"tan", tan, NULL, true},
    {"tanh", tanh, NULL, true},            {"tanpi", tangent_of_half_turns, NULL, true},
    {"tgamma", tgamma, NULL, true},
    // Only CUDA has these.
    {"cyl_bessel_i0", bessel_i0, NULL, true}, {"cyl_bessel_i1", bessel_i1, NULL, true},
    {"erfcinv", inverse_erfc, NULL, true}, {"erfcx", scaled_erfc, NULL, true},
    {"erfinv", inverse_erf, NULL, true},   {"j0", j0, NULL, true},
    {"j1", j1, NULL, true},                {"jn", NULL, bessel_j, true},
    {"normcdf", normal_share, NULL, true}, {"normcdfinv", normal_quantile, NULL, true},
    {"rcbrt", reciprocal_cube_root, NULL, true}, {"y0", y0, NULL, true},
    {"y1", y1, NULL, true},                {"yn", NULL, bessel_y, true},
};

static const IntegerFunction integer_functions[] = {
    {"abs", absolute},             {"abs_diff", distance},
    {"add_sat", saturated_sum},    {"sub_sat", saturated_difference},
    {"hadd", half_sum},            {"rhadd", rounded_half_sum},
    {"mul_hi", high_product},      {"mad_hi", high_product_plus},
    {"mad_sat", saturated_product}, {"upsample", joined},
    {"rotate", rotated},           {"llvm.fshl", funnel_left},
    {"llvm.fshr", funnel_right},   {"llvm.bitreverse", reverse_bits},
    {"llvm.bswap", reverse_bytes},
};
// clang-format on

const RealFunction *real_function(const char *name)
{
    if (g_str_has_prefix(name, "native_") || g_str_has_prefix(name, "half_"))
        name = strchr(name, '_') + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(real_functions); i++)
        if (g_str_equal(name, real_functions[i].name))
            return &real_functions[i];
    return NULL;
}

const IntegerFunction *integer_function(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(integer_functions); i++)
        if (g_str_equal(name, integer_functions[i].name))
            return &integer_functions[i];
    return NULL;
}

typedef union {
    guint64 bits;
    float single;
    double wide;
} FloatBits;

enum {
    HALF_INFINITY = 0x7C00,
    HALF_NAN = 0x7FFF,
    HALF_SIGN = 0x8000,
    HALF_ONE_IN_FRACTION = 0x400
};

double real_from_bits(guint64 bits, ScalarType type)
{
    const FloatBits number = {bits};
    if (type.bits != 16)
        return type.bits == 32 ? (double)number.single : number.wide;
    const int exponent = (int)((bits & HALF_INFINITY) >> 10);
    const double part = (double)(bits % HALF_ONE_IN_FRACTION);
    const double size = exponent == 31  ? (part == 0 ? HUGE_VAL : (double)NAN)
                        : exponent == 0 ? ldexp(part, -24)
                                        : ldexp(part + HALF_ONE_IN_FRACTION, exponent - 25);
    return bits & HALF_SIGN ? -size : size;
}

static guint64 nearest_half(long double number)
{
    const long double size = fabsl(number);
    const guint64 sign = signbit(number) ? HALF_SIGN : 0;
    if (!(size < 0x1p16L))
        return isnan(size) ? HALF_NAN : sign | HALF_INFINITY;
    const int exponent = size < 0x1p-14L ? -14 : ilogbl(size);
    return sign | ((guint64)(exponent + 14) * HALF_ONE_IN_FRACTION +
                   (guint64)roundevenl(ldexpl(size, 10 - exponent)));
}

guint64 real_to_bits(long double number, ScalarType type, Rounding rounding)
{
    FloatBits nearest = {0};
    if (type.bits == 16)
        nearest.bits = nearest_half(number);
    else if (type.bits == 32)
        nearest.single = (float)number;
    else
        nearest.wide = (double)number;
    if (rounding == ROUND_NEAREST)
        return nearest.bits;
    // One more in the bits is the next value away from zero.
    const long double size = fabs(real_from_bits(nearest.bits, type));
    const bool outwards = rounding == (signbit(number) ? ROUND_DOWN : ROUND_UP);
    return outwards ? nearest.bits + (size < fabsl(number)) : nearest.bits - (size > fabsl(number));
}

static inline double real_in_lane(const Register *from, unsigned lane, ScalarType type)
{
    if (!type.is_float)
        return from->i32[lane];
    return type.bits == 32 ? (double)from->f32[lane] : from->f64[lane];
}

void run_real_function(Machine *machine, const Op *op)
{
    const FunctionCall *call = op->detail;
    const Register *x = input_of(machine, op, 0), *y = input_of(machine, op, op->inputs - 1U);
    Register *out = result_of(machine, op, 0);
    float (*const single)(float) = call->result.bits == 32 ? call->real->single : NULL;
    FOR_EACH_LANE (lane, single ? machine->lanes : 0)
        out->f32[lane] = single(x->f32[lane]);
    FOR_EACH_LANE (lane, single ? 0 : machine->lanes) {
        const double a = real_in_lane(x, lane, call->inputs[0]);
        const double result = call->real->unary
                                  ? call->real->unary(a)
                                  : call->real->binary(a, real_in_lane(y, lane, call->inputs[1]));
        if (!call->result.is_float)
            out->i32[lane] = (gint32)result;
        else if (call->result.bits == 32)
            out->f32[lane] = (float)result;
        else
            out->f64[lane] = result;
    }
    undefined_follow(machine, op, out, x->undefined | y->undefined);
}

static Wide integer_in_lane(const Register *from, unsigned lane, unsigned bits, bool is_signed)
{
    const guint64 value = lane_get(from, lane, bits > 32);
    return is_signed ? (Wide)sign_extend(value, bits) : (Wide)value;
}

static Integers range_of(unsigned bits, bool is_signed)
{
    const Wide highest = ((Wide)1 << (bits - is_signed)) - 1;
    return (Integers){.lowest = is_signed ? -highest - 1 : 0, .highest = highest, .bits = bits};
}

void run_integer_function(Machine *machine, const Op *op)
{
    const FunctionCall *call = op->detail;
    const Register *x = input_of(machine, op, 0), *y = input_of(machine, op, op->inputs > 1),
                   *z = input_of(machine, op, op->inputs - 1U);
    Register *out = result_of(machine, op, 0);
    Integers given = range_of(call->inputs[0].bits, call->is_signed);
    FOR_EACH_LANE (lane, machine->lanes) {
        given.a = integer_in_lane(x, lane, given.bits, call->is_signed);
        given.b = integer_in_lane(y, lane, given.bits, call->is_signed);
        given.c = integer_in_lane(z, lane, given.bits, call->is_signed);
        lane_set(out, lane, call->result.bits > 32,
                 (guint64)call->integer->compute(&given) & low_bits(call->result.bits));
    }
    undefined_follow(machine, op, out, x->undefined | y->undefined | z->undefined);
}

void run_conversion(Machine *machine, const Op *op)
{
    const FunctionCall *call = op->detail;
    const ScalarType from = call->inputs[0], to = call->result;
    const Register *in = input_of(machine, op, 0);
    Register *out = result_of(machine, op, 0);
    const Integers range = range_of(to.bits, call->result_is_signed);
    FOR_EACH_LANE (lane, machine->lanes) {
        const guint64 bits = lane_get(in, lane, from.bits > 32);
        // A long double holds every 64-bit integer.
        const long double number = from.is_float     ? real_from_bits(bits, from)
                                   : call->is_signed ? (long double)sign_extend(bits, from.bits)
                                                     : (long double)bits;
        const Wide whole =
            to.is_float || isnan(number) ? 0 : (Wide)CLAMP(number, -0x1p65L, 0x1p65L);
        lane_set(out, lane, to.bits > 32,
                 to.is_float
                     ? real_to_bits(number, to, call->rounding)
                     : (guint64)CLAMP(whole, range.lowest, range.highest) & low_bits(to.bits));
    }
    undefined_follow(machine, op, out, in->undefined);
}
