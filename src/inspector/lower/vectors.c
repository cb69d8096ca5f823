// The built-ins that combine or rearrange the components of vectors.
#include "inspector/lower/calls.h"
#include "inspector/lower/conversions.h"

#include <math.h>

// The variant joins the top bits.
static Value any_or_all(Builder *builder, const Call *call)
{
    const Value vector = operand_of(builder, 0);
    Scalar truth = top_bit(builder, vector.parts[0]);
    for (guint32 i = 1; i < vector.count; i++)
        truth = APPLY(builder, (Operation)call->variant, truth, top_bit(builder, vector.parts[i]));
    return value_from(resize(builder, truth, call->type.bits, false));
}

static Value shuffle(Builder *builder, const Call *call)
{
    const guint32 width = operand_of(builder, 0).count;
    const Value sources = new_value(width * (call->argument_count - 1));
    for (guint32 i = 0; i < sources.count; i++)
        sources.parts[i] = operand_of(builder, i / width).parts[i % width];
    const Value mask = operand_of(builder, call->argument_count - 1),
                result = new_value(mask.count);
    for (guint32 i = 0; i < mask.count; i++) {
        const Scalar index = resize(builder, mask.parts[i], 32, false);
        guint64 known = 0;
        result.parts[i] = is_constant(builder, index, &known)
                              ? sources.parts[known & (sources.count - 1)]
                              : choose(builder, sources,
                                       APPLY(builder, DO_AND, index,
                                             constant(builder, TYPE_INT, sources.count - 1)));
    }
    return result;
}

static Scalar sum_of_products(Builder *builder, Value a, Value b)
{
    Scalar sum = APPLY(builder, DO_FLOAT_MULTIPLY, a.parts[0], b.parts[0]);
    for (guint32 i = 1; i < a.count; i++)
        sum = APPLY(builder, DO_FMA, a.parts[i], b.parts[i], sum);
    return sum;
}

static Value dot(Builder *builder, const Call *call G_GNUC_UNUSED)
{
    return value_from(sum_of_products(builder, operand_of(builder, 0), operand_of(builder, 1)));
}

static Value as_doubles(Builder *builder, Value vector)
{
    const Value wide = new_value(vector.count);
    for (guint32 i = 0; i < vector.count; i++)
        wide.parts[i] = convert(builder, vector.parts[i], (Conversion){TYPE_DOUBLE});
    return wide;
}

static Value cross(Builder *builder, const Call *call)
{
    const Value a = as_doubles(builder, operand_of(builder, 0)),
                b = as_doubles(builder, operand_of(builder, 1));
    const Value result = new_value(a.count);
    result.parts[a.count - 1] = real_constant(builder, call->type, 0);
    for (guint32 i = 0; i < 3; i++) {
        const guint32 next = (i + 1) % 3, last = (i + 2) % 3;
        const Scalar difference =
            APPLY(builder, DO_FLOAT_SUBTRACT,
                  APPLY(builder, DO_FLOAT_MULTIPLY, a.parts[next], b.parts[last]),
                  APPLY(builder, DO_FLOAT_MULTIPLY, a.parts[last], b.parts[next]));
        result.parts[i] = convert(builder, difference, (Conversion){call->type});
    }
    return result;
}

// As a double, with no overflow on the way.
static Scalar wide_length(Builder *builder, Value vector)
{
    const Value wide = as_doubles(builder, vector);
    if (vector.parts[0].type.bits == 32)
        return APPLY(builder, DO_SQRT, sum_of_products(builder, wide, wide));
    Scalar length = real_abs(builder, wide.parts[0]);
    for (guint32 i = 1; i < wide.count; i++)
        length = call_real_function(builder, "hypot", TYPE_DOUBLE, SCALARS(length, wide.parts[i]));
    return length;
}

static Value length(Builder *builder, const Call *call)
{
    const Value first = operand_of(builder, 0), vector = new_value(first.count);
    for (guint32 i = 0; i < first.count; i++)
        vector.parts[i] = call->argument_count == 1
                              ? first.parts[i]
                              : APPLY(builder, DO_FLOAT_SUBTRACT, first.parts[i],
                                      operand_of(builder, 1).parts[i]);
    return value_from(
        inexact(builder, convert(builder, wide_length(builder, vector), (Conversion){call->type}),
                call->name, NULL));
}

static Scalar is_infinite(Builder *builder, Scalar real)
{
    return APPLY(builder, DO_FLOAT_EQUAL, real_abs(builder, real),
                 real_constant(builder, real.type, HUGE_VAL));
}

// Where some components are infinite, those count as 1 and the others as 0.
static Value without_infinities(Builder *builder, Value vector)
{
    const ScalarType type = vector.parts[0].type;
    Scalar any = is_infinite(builder, vector.parts[0]);
    for (guint32 i = 1; i < vector.count; i++)
        any = APPLY(builder, DO_OR, any, is_infinite(builder, vector.parts[i]));
    const Value result = new_value(vector.count);
    for (guint32 i = 0; i < vector.count; i++) {
        const Scalar x = vector.parts[i];
        const Scalar unit =
            APPLY(builder, DO_SELECT, is_infinite(builder, x),
                  real_with_sign(builder, real_constant(builder, type, 1), x),
                  APPLY(builder, DO_FLOAT_MULTIPLY, x, real_constant(builder, type, 0)));
        result.parts[i] = APPLY(builder, DO_SELECT, any, unit, x);
    }
    return result;
}

static Value normalize(Builder *builder, const Call *call)
{
    const Value vector = without_infinities(builder, operand_of(builder, 0)),
                result = as_doubles(builder, vector);
    Scalar size = wide_length(builder, vector);
    size = APPLY(builder, DO_SELECT,
                 APPLY(builder, DO_FLOAT_EQUAL, size, real_constant(builder, TYPE_DOUBLE, 0)),
                 real_constant(builder, TYPE_DOUBLE, 1), size);
    for (guint32 i = 0; i < result.count; i++)
        result.parts[i] =
            inexact(builder,
                    convert(builder, APPLY(builder, DO_FLOAT_DIVIDE, result.parts[i], size),
                            (Conversion){call->type}),
                    call->name, NULL);
    return result;
}

const Builtin vector_builtins[] = {
    {"any", any_or_all, NULL, DO_OR},
    {"all", any_or_all, NULL, DO_AND},
    {"shuffle shuffle2", shuffle},
    {"dot", dot},
    {"cross", cross},
    {"length distance fast_length fast_distance", length},
    {"normalize fast_normalize", normalize},
    {0},
};
