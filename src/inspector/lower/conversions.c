#include "inspector/lower/conversions.h"

#include <math.h>
#include <string.h>

static Scalar convert_by_lane(Builder *builder, Scalar number, Conversion conversion)
{
    const FunctionCall call = {.result = conversion.to,
                               .inputs = {number.type},
                               .is_signed = conversion.from_signed,
                               .result_is_signed = conversion.to_signed,
                               .rounding = conversion.rounding};
    return emit_one(builder,
                    (Op){run_conversion, .rule = RULE_DIVIDE, .steps = STEPS_LIBM,
                         .detail = g_memdup2(&call, sizeof call)},
                    conversion.to, SCALARS(number));
}

static Scalar resize_float(Builder *builder, Scalar real, ScalarType to)
{
    return real.type.bits == to.bits ? real
                                     : emit_operation(builder, DO_FLOAT_RESIZE, to, SCALARS(real));
}

static Scalar to_float(Builder *builder, Scalar number, Conversion conversion)
{
    const ScalarType from = number.type, to = conversion.to;
    const bool is_exact = from.bits < to.bits;
    if (from.is_float && from.bits == to.bits)
        return number;
    if (to.bits == 16 || (from.is_float && from.bits == 16) ||
        (!is_exact && conversion.rounding != ROUND_NEAREST) ||
        (!from.is_float && from.bits > to.bits))
        return convert_by_lane(builder, number, conversion);
    if (from.is_float)
        return resize_float(builder, number, to);
    return retype(APPLY(builder, conversion.from_signed ? DO_TO_FLOAT_SIGNED : DO_TO_FLOAT,
                        resize(builder, number, to.bits, conversion.from_signed)),
                  to);
}

static Scalar between_integers(Builder *builder, Scalar number, Conversion conversion)
{
    const ScalarType from = number.type;
    const unsigned had = from.bits - conversion.from_signed,
                   has = conversion.to.bits - conversion.to_signed;
    if (conversion.saturates && conversion.from_signed && (!conversion.to_signed || has < had))
        number = APPLY(builder, DO_MAX_SIGNED, number,
                       constant(builder, from, conversion.to_signed ? ~low_bits(has) : 0));
    if (conversion.saturates && has < had)
        number = APPLY(builder, conversion.from_signed ? DO_MIN_SIGNED : DO_MIN, number,
                       constant(builder, from, low_bits(has)));
    return resize(builder, number, conversion.to.bits, conversion.from_signed);
}

static Scalar to_integer(Builder *builder, Scalar real, Conversion conversion)
{
    static const Cause unfit = {
        "converts a float that does not fit the integer type, which each device does its own way",
        "Clamp it first, or use a saturating conversion such as convert_int_sat."};
    static const Operation roundings[] = {[ROUND_NEAREST] = DO_RINT,
                                          [ROUND_TO_ZERO] = DO_TRUNC,
                                          [ROUND_UP] = DO_CEIL,
                                          [ROUND_DOWN] = DO_FLOOR};
    const ScalarType to = conversion.to;
    const unsigned digits = to.bits - conversion.to_signed;
    if (real.type.bits == 16)
        real = to_float(builder, real, (Conversion){TYPE_FLOAT});
    const Scalar whole = APPLY(builder, roundings[conversion.rounding], real);
    Scalar integer;
    if (digits < 64) {
        const ScalarType wide = digits < 32 && real.type.bits == 32 ? TYPE_FLOAT : TYPE_DOUBLE;
        integer = APPLY(builder, DO_TO_INTEGER_SIGNED, resize_float(builder, whole, wide));
        integer = between_integers(builder, retype(integer, (ScalarType){wide.bits, false}),
                                   (Conversion){to, true, conversion.to_signed, true});
    } else {
        integer = convert_by_lane(builder, whole, conversion);
    }
    note_cut(builder, integer);
    // NVIDIA's cards make 0 of a NaN only where both types have 32 bits.
    if (builder->program->language->saturates && MAX(real.type.bits, to.bits) == 64)
        return APPLY(builder, DO_SELECT, is_nan(builder, real),
                     constant(builder, to, ~low_bits(to.bits - 1U)), integer);
    if (conversion.saturates || builder->program->language->saturates)
        return integer;
    const double limit = ldexp(1, (int)digits);
    const Scalar fits =
        APPLY(builder, DO_AND,
              APPLY(builder, DO_FLOAT_LESS, whole, real_constant(builder, real.type, limit)),
              APPLY(builder, DO_FLOAT_AT_MOST,
                    real_constant(builder, real.type, conversion.to_signed ? -limit : 0), whole));
    return undefined_if(builder, integer, negate_bool(builder, fits), &unfit);
}

Scalar convert(Builder *builder, Scalar number, Conversion conversion)
{
    if (conversion.to.is_float)
        return to_float(builder, number, conversion);
    return number.type.is_float ? to_integer(builder, number, conversion)
                                : between_integers(builder, number, conversion);
}

Rounding rounding_in_name(const char *name, Rounding fallback)
{
    static const char letters[] = "ezpn"; // in the order of Rounding
    const char *mode = strstr(name, "_rt");
    const char *letter = mode && mode[3] ? strchr(letters, mode[3]) : NULL;
    return letter ? (Rounding)(letter - letters) : fallback;
}

static Scalar as_integer(Scalar scalar)
{
    return retype(scalar, (ScalarType){scalar.type.bits, false});
}

Value reinterpret(Builder *builder, Value value, LLVMTypeRef type)
{
    const ScalarType to = scalar_type(builder, type);
    const unsigned had = value.parts[0].type.bits;
    const Value result = new_value(value.count * had / to.bits);
    for (guint32 i = 0; i < result.count; i++) {
        const unsigned first = i * to.bits;
        Scalar bits = as_integer(value.parts[first / had]);
        if (first % had)
            bits = APPLY(builder, DO_SHIFT_RIGHT, bits, constant(builder, bits.type, first % had));
        bits = resize(builder, bits, to.bits, false);
        for (unsigned done = had; done < to.bits; done += had) {
            const Scalar next =
                resize(builder, as_integer(value.parts[(first + done) / had]), to.bits, false);
            bits = APPLY(builder, DO_OR, bits,
                         APPLY(builder, DO_SHIFT_LEFT, next, constant(builder, next.type, done)));
        }
        result.parts[i] = retype(bits, to);
    }
    return result;
}
