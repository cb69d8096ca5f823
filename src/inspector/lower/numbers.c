// The built-ins that compute each component on its own, and that the machine has operations for or
// whose arguments can make them undefined. The rest come from the tables of machine/functions.c.
#include "inspector/lower/calls.h"
#include "inspector/lower/conversions.h"

#include <float.h>
#include <math.h>
#include <string.h>

Scalar call_real_function(Builder *builder, const char *name, ScalarType result, Value arguments)
{
    g_autofree char *single = g_strconcat(name, "/f", NULL);
    const RealFunction *own = arguments.parts[0].type.bits == 32 ? real_function(single) : NULL;
    const FunctionCall call = {
        .real = own ? own : real_function(name),
        .result = result,
        .inputs = {arguments.parts[0].type, arguments.parts[arguments.count - 1].type}};
    const Scalar value = emit_one(
        builder,
        (Op){run_real_function, .steps = STEPS_LIBM, .detail = g_memdup2(&call, sizeof call)},
        result, arguments);
    return g_str_equal(name, "round") || g_str_equal(name, "ilogb") ? note_cut(builder, value)
                                                                    : value;
}

Scalar call_integer_function(Builder *builder, const Call *call, const Scalar arguments[3])
{
    const FunctionCall detail = {.integer = integer_function(call->name),
                                 .result = call->type,
                                 .inputs = {arguments[0].type},
                                 .is_signed = call->is_signed};
    return emit_one(builder,
                    (Op){run_integer_function, .steps = STEPS_MEMORY,
                         .detail = g_memdup2(&detail, sizeof detail)},
                    call->type, (Value){call->argument_count, (Scalar *)arguments});
}

// The variant is the operation.
static Scalar direct(Builder *builder, const Call *call, const Scalar x[3])
{
    const Operation operation = (Operation)call->variant;
    const Scalar result = apply(builder, operation, (Value){call->argument_count, (Scalar *)x});
    if (operation == DO_SQRT || operation == DO_FLOAT_DIVIDE)
        return inexact(builder, result, call->name, operation == DO_SQRT ? NULL : &x[1]);
    return operation >= DO_FLOOR && operation <= DO_RINT ? note_cut(builder, result) : result;
}

// The variant is the operation for the denominator.
static Scalar reciprocal(Builder *builder, const Call *call, const Scalar x[3])
{
    const ScalarType type = x[0].type;
    const Scalar wide = convert(builder, x[0], (Conversion){TYPE_DOUBLE});
    const Scalar result = APPLY(builder, DO_FLOAT_DIVIDE, real_constant(builder, TYPE_DOUBLE, 1),
                                APPLY(builder, (Operation)call->variant, wide));
    return inexact(builder, convert(builder, result, (Conversion){type}), call->name, NULL);
}

static Scalar absolute(Builder *builder, const Call *call, const Scalar x[3])
{
    if (x[0].type.is_float)
        return real_abs(builder, x[0]);
    if (!call->is_signed && !g_str_has_prefix(call->name, "llvm."))
        return x[0];
    return APPLY(builder, DO_MAX_SIGNED, x[0],
                 APPLY(builder, DO_SUBTRACT, constant(builder, x[0].type, 0), x[0]));
}

static Scalar copy_sign(Builder *builder, const Call *call G_GNUC_UNUSED, const Scalar x[3])
{
    return real_with_sign(builder, x[0], x[1]);
}

static Scalar quiet_nan(Builder *builder, const Call *call, const Scalar x[3] G_GNUC_UNUSED)
{
    return real_constant(builder, call->type, NAN);
}

static Scalar bound(Builder *builder, bool is_signed, bool from_below, Scalar x, Scalar limit)
{
    if (x.type.is_float)
        return APPLY(builder, from_below ? DO_FLOAT_MAX : DO_FLOAT_MIN, x, limit);
    return APPLY(builder, (from_below ? DO_MAX : DO_MIN) + is_signed, x, limit);
}

// The variant says whether it is max.
static Scalar min_or_max(Builder *builder, const Call *call, const Scalar x[3])
{
    static const Cause not_a_number = {"gives min or max a NaN, which has no defined result",
                                       "Use fmin or fmax, which give the other argument."};
    const Scalar result = bound(builder, call->is_signed, call->variant, x[0], x[1]);
    return x[0].type.is_float
               ? undefined_if(builder, result, compare_reals(builder, LLVMRealUNO, x[0], x[1]),
                              &not_a_number)
               : result;
}

static Scalar clamp(Builder *builder, const Call *call, const Scalar x[3])
{
    static const Cause crossed = {
        "calls clamp with a lower bound above the upper one, which has no defined result",
        "Use min and max, in the order that says which bound wins."};
    const Scalar result = bound(builder, call->is_signed, false,
                                bound(builder, call->is_signed, true, x[0], x[1]), x[2]);
    const Operation less = x[0].type.is_float ? DO_FLOAT_LESS : DO_LESS + call->is_signed;
    return undefined_if(builder, result, APPLY(builder, less, x[2], x[1]), &crossed);
}

static Scalar mix(Builder *builder, const Call *call, const Scalar x[3])
{
    static const Cause beyond = {
        "calls mix with a share outside 0 to 1, which has no defined result",
        "Clamp the share, or write x + (y - x) * a."};
    const double rounding = 1e-4; // a share that was meant to be 0 or 1 does no harm
    const Scalar result =
        APPLY(builder, DO_FMA, APPLY(builder, DO_FLOAT_SUBTRACT, x[1], x[0]), x[2], x[0]);
    const Scalar from_middle = real_abs(
        builder, APPLY(builder, DO_FLOAT_SUBTRACT, x[2], real_constant(builder, call->type, 0.5)));
    return undefined_if(builder, result,
                        APPLY(builder, DO_FLOAT_LESS,
                              real_constant(builder, call->type, 0.5 + rounding), from_middle),
                        &beyond);
}

static Scalar step(Builder *builder, const Call *call, const Scalar x[3])
{
    return APPLY(builder, DO_SELECT, APPLY(builder, DO_FLOAT_LESS, x[1], x[0]),
                 real_constant(builder, call->type, 0), real_constant(builder, call->type, 1));
}

static Scalar smoothstep(Builder *builder, const Call *call, const Scalar x[3])
{
    static const Cause crossed = {
        "calls smoothstep with a NaN, or with edges that do not rise, which has no defined result",
        "The first edge must be below the second."};
    Scalar t = APPLY(builder, DO_FLOAT_DIVIDE, APPLY(builder, DO_FLOAT_SUBTRACT, x[2], x[0]),
                     APPLY(builder, DO_FLOAT_SUBTRACT, x[1], x[0]));
    t = APPLY(builder, DO_FLOAT_MAX, t, real_constant(builder, call->type, 0));
    t = APPLY(builder, DO_FLOAT_MIN, t, real_constant(builder, call->type, 1));
    const Scalar slope = APPLY(builder, DO_FMA, t, real_constant(builder, call->type, -2),
                               real_constant(builder, call->type, 3));
    const Scalar result =
        APPLY(builder, DO_FLOAT_MULTIPLY, APPLY(builder, DO_FLOAT_MULTIPLY, t, t), slope);
    return undefined_if(builder, result,
                        APPLY(builder, DO_OR, compare_reals(builder, LLVMRealUGE, x[0], x[1]),
                              is_nan(builder, x[2])),
                        &crossed);
}

// half_sin and its kin.
static Scalar within_range(Builder *builder, const Call *call, const Scalar x[3])
{
    static const Cause too_large = {
        "gives a half_ function an angle beyond 65536, which has no defined result",
        "Use the function without the prefix."};
    const Scalar result =
        inexact(builder, call_real_function(builder, call->name, call->type, SCALARS(x[0])),
                call->name, NULL);
    return undefined_if(builder, result,
                        APPLY(builder, DO_FLOAT_LESS, real_constant(builder, call->type, 0x1p16),
                              real_abs(builder, x[0])),
                        &too_large);
}

// Devices that compute it from a logarithm give NaN, and those that call pow do not.
static Scalar positive_base(Builder *builder, const Call *call, const Scalar x[3])
{
    static const Cause negative = {
        "raises a negative number with a function that is only for others",
        "Use pow or pown, or multiply."};
    const Scalar result =
        inexact(builder, call_real_function(builder, call->name, call->type, SCALARS(x[0], x[1])),
                call->name, NULL);
    return undefined_if(builder, result,
                        APPLY(builder, DO_FLOAT_LESS, x[0], real_constant(builder, call->type, 0)),
                        &negative);
}

// CPUs multiply all 32 bits, and GPUs only the low 24.
static Scalar multiply_24_bits(Builder *builder, const Call *call, const Scalar x[3])
{
    static const Cause too_wide = {
        "gives mul24 or mad24 a factor that does not fit in 24 bits, which each "
        "device treats its own way",
        "Use the * operator."};
    const Scalar bias = constant(builder, TYPE_INT, call->is_signed ? 1U << 23 : 0);
    const Scalar both = APPLY(builder, DO_OR, APPLY(builder, DO_ADD, x[0], bias),
                              APPLY(builder, DO_ADD, x[1], bias));
    Scalar result = APPLY(builder, DO_MULTIPLY, x[0], x[1]);
    result = call->argument_count > 2 ? APPLY(builder, DO_ADD, result, x[2]) : result;
    return undefined_if(builder, result,
                        APPLY(builder, DO_LESS, constant(builder, TYPE_INT, low_bits(24)), both),
                        &too_wide);
}

// The variant is the operation. A narrow integer is counted in a register of 32 bits.
static Scalar count_zeros(Builder *builder, const Call *call, const Scalar x[3])
{
    const ScalarType type = x[0].type;
    const Scalar count = APPLY(builder, (Operation)call->variant, x[0]);
    if (type.bits >= 32)
        return count;
    return call->variant == DO_LEADING_ZEROS
               ? APPLY(builder, DO_SUBTRACT, count, constant(builder, type, 32U - type.bits))
               : APPLY(builder, DO_MIN, count, constant(builder, type, type.bits));
}

// True is 1 for a scalar, and -1 in a vector.
static Scalar as_truth(Builder *builder, const Call *call, Scalar truth)
{
    return resize(builder, truth, call->type.bits, call->components > 1);
}

// The variant is LLVM's predicate.
static Scalar relation(Builder *builder, const Call *call, const Scalar x[3])
{
    return as_truth(builder, call,
                    compare_reals(builder, (LLVMRealPredicate)call->variant, x[0],
                                  x[call->argument_count - 1]));
}

// The variant compares the size with infinity.
static Scalar classify(Builder *builder, const Call *call, const Scalar x[3])
{
    const ScalarType type = x[0].type;
    const Scalar size = real_abs(builder, x[0]);
    Scalar truth = compare_reals(builder, (LLVMRealPredicate)call->variant, size,
                                 real_constant(builder, type, HUGE_VAL));
    if (g_str_equal(call->name, "isnormal"))
        truth = APPLY(
            builder, DO_AND, truth,
            APPLY(builder, DO_FLOAT_AT_MOST,
                  real_constant(builder, type, type.bits == 32 ? (double)FLT_MIN : DBL_MIN), size));
    return as_truth(builder, call, truth);
}

Scalar top_bit(Builder *builder, Scalar number)
{
    const ScalarType bits = {number.type.bits, false};
    return APPLY(builder, DO_LESS_SIGNED, retype(number, bits), constant(builder, bits, 0));
}

static Scalar sign_bit(Builder *builder, const Call *call, const Scalar x[3])
{
    return as_truth(builder, call, top_bit(builder, x[0]));
}

static Scalar select_component(Builder *builder, const Call *call, const Scalar x[3])
{
    const Scalar second = call->components > 1
                              ? top_bit(builder, x[2])
                              : APPLY(builder, DO_UNEQUAL, x[2], constant(builder, x[2].type, 0));
    return APPLY(builder, DO_SELECT, second, x[1], x[0]);
}

static Scalar select_bits(Builder *builder, const Call *call, const Scalar x[3])
{
    const Scalar others = APPLY(builder, DO_XOR, x[2], constant(builder, call->type, G_MAXUINT64));
    return APPLY(builder, DO_OR, APPLY(builder, DO_AND, x[0], others),
                 APPLY(builder, DO_AND, x[1], x[2]));
}

static Scalar convert_component(Builder *builder, const Call *call, const Scalar x[3])
{
    return convert(builder, x[0],
                   (Conversion){call->type, call->is_signed, call->name[strlen("convert_")] != 'u',
                                strstr(call->name, "_sat") != NULL,
                                rounding_in_name(call->name, call->type.is_float ? ROUND_NEAREST
                                                                                 : ROUND_TO_ZERO)});
}

Scalar first_argument(Builder *builder G_GNUC_UNUSED, const Call *call G_GNUC_UNUSED,
                      const Scalar x[3])
{
    return x[0];
}

const Builtin number_builtins[] = {
    {"fma mad llvm.fma llvm.fmuladd", NULL, direct, DO_FMA},
    {"fmin llvm.minnum", NULL, direct, DO_FLOAT_MIN},
    {"fmax llvm.maxnum", NULL, direct, DO_FLOAT_MAX},
    {"floor", NULL, direct, DO_FLOOR},
    {"ceil", NULL, direct, DO_CEIL},
    {"trunc", NULL, direct, DO_TRUNC},
    {"rint", NULL, direct, DO_RINT},
    {"sqrt native_sqrt half_sqrt", NULL, direct, DO_SQRT},
    {"native_divide half_divide", NULL, direct, DO_FLOAT_DIVIDE},
    {"popcount llvm.ctpop", NULL, direct, DO_POPCOUNT},
    {"rsqrt native_rsqrt half_rsqrt", NULL, reciprocal, DO_SQRT},
    {"native_recip half_recip", NULL, reciprocal, DO_COPY},
    {"abs fabs llvm.abs llvm.fabs", NULL, absolute},
    {"copysign llvm.copysign", NULL, copy_sign},
    {"nan", NULL, quiet_nan},
    {"min", NULL, min_or_max, false},
    {"max", NULL, min_or_max, true},
    {"clamp", NULL, clamp},
    {"mix", NULL, mix},
    {"step", NULL, step},
    {"smoothstep", NULL, smoothstep},
    {"half_sin half_cos half_tan", NULL, within_range},
    {"native_powr half_powr", NULL, positive_base},
    {"mul24 mad24", NULL, multiply_24_bits},
    {"clz llvm.ctlz", NULL, count_zeros, DO_LEADING_ZEROS},
    {"ctz llvm.cttz", NULL, count_zeros, DO_TRAILING_ZEROS},
    {"isequal", NULL, relation, LLVMRealOEQ},
    {"isnotequal", NULL, relation, LLVMRealUNE},
    {"isgreater", NULL, relation, LLVMRealOGT},
    {"isgreaterequal", NULL, relation, LLVMRealOGE},
    {"isless", NULL, relation, LLVMRealOLT},
    {"islessequal", NULL, relation, LLVMRealOLE},
    {"islessgreater", NULL, relation, LLVMRealONE},
    {"isordered", NULL, relation, LLVMRealORD},
    {"isunordered isnan", NULL, relation, LLVMRealUNO},
    {"isinf", NULL, classify, LLVMRealOEQ},
    {"isfinite isnormal", NULL, classify, LLVMRealOLT},
    {"signbit", NULL, sign_bit},
    {"select", NULL, select_component},
    {"bitselect", NULL, select_bits},
    {"convert_*", NULL, convert_component},
    {"llvm.expect", NULL, first_argument},
    {0},
};
