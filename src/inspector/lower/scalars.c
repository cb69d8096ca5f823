// Arithmetic on scalars of any width, from the machine's operations on 32 and 64 bits.
#include "inspector/lower/builder.h"
#include "inspector/machine/functions.h"
#include "inspector/machine/precision.h"
#include "inspector/prepare/prepare.h"

Scalar emit_operation(Builder *builder, Operation operation, ScalarType type, Value inputs)
{
    const OperationFacts *facts = &operations[operation];
    const bool is_wide = inputs.parts[operation == DO_SELECT].type.bits > 32;
    return emit_one(builder, (Op){is_wide ? facts->wide : facts->narrow, .rule = facts->rule}, type,
                    inputs);
}

static void set_last_rule(const Builder *builder, Rule rule)
{
    GArray *ops = current_draft(builder)->ops;
    g_array_index(ops, Op, ops->len - 1).rule = rule;
}

Scalar retype(Scalar scalar, ScalarType type)
{
    // A register is copied at the width with which it was made.
    g_assert((scalar.type.bits > 32) == (type.bits > 32));
    return (Scalar){scalar.id, type};
}

static ScalarType register_type(unsigned bits)
{
    return bits > 32 ? TYPE_LONG : TYPE_INT;
}

Scalar resize(Builder *builder, Scalar integer, unsigned bits, bool is_signed)
{
    const unsigned had = integer.type.bits;
    const ScalarType from = register_type(had), to = register_type(bits),
                     type = {(guint8)bits, false};
    guint64 known = 0;
    if (is_constant(builder, integer, &known))
        return constant(builder, type, is_signed ? (guint64)sign_extend(known, had) : known);
    const bool extends_sign = is_signed && bits > had;
    Scalar value = retype(integer, from);
    if (extends_sign && had < from.bits) {
        const Scalar unused = constant(builder, from, from.bits - had);
        value = emit_operation(builder, DO_SHIFT_LEFT, from, SCALARS(value, unused));
        value = emit_operation(builder, DO_SHIFT_RIGHT_SIGNED, from, SCALARS(value, unused));
    }
    if (from.bits != to.bits) {
        const Scalar before = value;
        value = emit_operation(builder, extends_sign ? DO_RESIZE_SIGNED : DO_RESIZE, to,
                               SCALARS(value));
        set_last_rule(builder, bits < had ? RULE_NARROW : RULE_WIDEN);
        facts_of(builder, value)->narrower = extends_sign ? before : (Scalar){0};
    }
    if (bits < to.bits && (bits < had || extends_sign)) {
        value = emit_operation(builder, DO_AND, to,
                               SCALARS(value, constant(builder, to, low_bits(bits))));
        set_last_rule(builder, RULE_NARROW);
    }
    return retype(value, type);
}

static bool leaves_high_bits_clear(Operation operation)
{
    return operation == DO_COPY || operation == DO_SELECT || operation == DO_AND ||
           operation == DO_OR || operation == DO_XOR || operation == DO_SHIFT_RIGHT;
}

Scalar apply(Builder *builder, Operation operation, Value inputs)
{
    const OperationFacts *facts = &operations[operation];
    const ScalarType type = inputs.parts[operation == DO_SELECT].type;
    const bool moves_bits = leaves_high_bits_clear(operation);
    if (type.bits == 32 || type.bits == 64 || moves_bits)
        return emit_operation(builder, operation, facts->compares ? TYPE_BOOL : type, inputs);
    if (type.is_float) {
        unsupported(builder, "arithmetic on half");
        return inputs.parts[0];
    }
    Scalar extended[3];
    for (guint32 i = 0; i < inputs.count; i++)
        extended[i] =
            resize(builder, inputs.parts[i], register_type(type.bits).bits, facts->is_signed);
    const Scalar result = apply(builder, operation, (Value){inputs.count, extended});
    return facts->compares ? result : resize(builder, result, type.bits, false);
}

Scalar negate_bool(Builder *builder, Scalar truth)
{
    return APPLY(builder, DO_XOR, truth, constant(builder, TYPE_BOOL, 1));
}

Scalar real_abs(Builder *builder, Scalar real)
{
    return APPLY(builder, DO_AND, real,
                 constant(builder, real.type, low_bits(real.type.bits - 1U)));
}

Scalar real_with_sign(Builder *builder, Scalar size, Scalar sign)
{
    const Scalar sign_bit = constant(builder, sign.type, ~low_bits(sign.type.bits - 1U));
    return APPLY(builder, DO_OR, real_abs(builder, size), APPLY(builder, DO_AND, sign, sign_bit));
}

Scalar is_nan(Builder *builder, Scalar real)
{
    return APPLY(builder, DO_FLOAT_UNEQUAL, real, real);
}

Scalar undefined_if(Builder *builder, Scalar value, Scalar condition, const Cause *cause)
{
    return emit_one(builder, (Op){run_undefined_if, .detail = cause, .steps = 2}, value.type,
                    SCALARS(value, condition));
}

Scalar pointer_to_integer(Builder *builder, Scalar pointer)
{
    return emit_one(builder, (Op){run_address, .steps = STEPS_BY_LANE}, TYPE_LONG,
                    SCALARS(pointer));
}

Scalar integer_to_pointer(Builder *builder, Scalar integer)
{
    const Scalar pointer = APPLY(builder, DO_COPY, resize(builder, integer, 64, false));
    set_last_rule(builder, RULE_TO_POINTER);
    return pointer;
}

Scalar signed_index(Builder *builder, Scalar index)
{
    index = resize(builder, index, 64, true);
    const Scalar narrower = facts_of(builder, index)->narrower;
    return narrower.type.bits ? narrower : index;
}

Scalar divide_by_shifting(Builder *builder, Operation operation, Scalar dividend, guint64 divisor)
{
    const bool divides = operation == DO_DIVIDE;
    const Scalar result =
        APPLY(builder, divides ? DO_SHIFT_RIGHT : DO_AND, dividend,
              constant(builder, dividend.type,
                       divides ? (guint64)__builtin_ctzll(divisor) : divisor - 1));
    set_last_rule(builder, divides ? RULE_DIVIDE : RULE_LOW_BITS);
    return result;
}

Scalar offset_pointer(Builder *builder, Scalar pointer, Scalar index, guint64 scale)
{
    guint64 steps = 0, base = 0;
    index = resize(builder, index, 64, true);
    if (is_constant(builder, index, &steps) && is_constant(builder, pointer, &base))
        return constant(builder, TYPE_LONG, base + steps * scale);
    if (is_constant(builder, index, &steps))
        return steps ? APPLY(builder, DO_ADD, pointer, constant(builder, TYPE_LONG, steps * scale))
                     : pointer;
    index = scale <= G_MAXINT32 ? signed_index(builder, index) : index;
    const OperationFacts *facts = &operations[DO_INDEX];
    return emit_one(builder,
                    (Op){index.type.bits > 32 ? facts->wide : facts->narrow, .rule = facts->rule,
                         .number = scale},
                    TYPE_LONG, SCALARS(index, pointer));
}

Scalar choose(Builder *builder, Value choices, Scalar index)
{
    guint64 known = 0;
    if (is_constant(builder, index, &known))
        return choices.parts[MIN(known, choices.count - 1)];
    Scalar chosen = choices.parts[choices.count - 1];
    for (guint32 i = choices.count - 1; i-- > 0;)
        chosen = APPLY(builder, DO_SELECT,
                       APPLY(builder, DO_EQUAL, index, constant(builder, index.type, i)),
                       choices.parts[i], chosen);
    return chosen;
}

Scalar inexact(Builder *builder, Scalar result, const char *name, const Scalar *divisor)
{
    // The native_ and half_ forms are worse on every GPU.
    enum { ULPS_OF_FAST_FORMS = 4 };
    const bool is_fast = g_str_has_prefix(name, "native_") || g_str_has_prefix(name, "half_");
    const Inexact detail = {name, (guint32)tag_get(builder->site, INEXACT_TAG, 0),
                            (guint32)tag_get(builder->site, CUT_TAG, 0),
                            is_fast ? ULPS_OF_FAST_FORMS : 1, divisor != NULL};
    if (!detail.number)
        return result;
    return emit_one(builder, (Op){run_inexact, .detail = g_memdup2(&detail, sizeof detail)},
                    result.type, SCALARS(result, divisor ? *divisor : result));
}

Scalar note_cut(Builder *builder, Scalar whole)
{
    if (builder->program->has_cuts)
        emit(builder, (Op){run_note_cut, .has_effect = true, .steps = STEPS_BY_LANE}, NO_SCALARS,
             SCALARS(whole));
    return whole;
}
