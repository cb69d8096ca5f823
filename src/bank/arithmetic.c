#include "bank/arithmetic.h"

#include <math.h>

static const char *divide(Operation operation, gint64 a, gint64 b, gint64 *result)
{
    if (b == 0)
        return "division by zero";
    if (a == G_MININT64 && b == -1)
        return "overflow";
    const gint64 upwards = a / b + (a % b != 0 && (a < 0) == (b < 0));
    *result = operation == OP_DIVIDE ? a / b : operation == OP_REMAINDER ? a % b : upwards;
    return operation == OP_ROUND_UP && __builtin_mul_overflow(upwards, b, result) ? "overflow"
                                                                                  : NULL;
}

static const char *apply_to_integers(Operation operation, gint64 a, gint64 b, gint64 *result)
{
    switch (operation) {
    case OP_ADD:
        return __builtin_add_overflow(a, b, result) ? "overflow" : NULL;
    case OP_SUBTRACT:
        return __builtin_sub_overflow(a, b, result) ? "overflow" : NULL;
    case OP_MULTIPLY:
        return __builtin_mul_overflow(a, b, result) ? "overflow" : NULL;
    case OP_LEFT:
    case OP_RIGHT:
        if (b < 0 || b > 63)
            return "overflow: a shift must be by 0 to 63";
        *result = a >> b;
        return operation == OP_LEFT && __builtin_mul_overflow(a, (guint64)1 << b, result)
                   ? "overflow"
                   : NULL;
    case OP_LOG2_CEIL:
        *result = a > 1 ? g_bit_storage((gulong)a - 1) : 0;
        return a < 1 ? "log2_ceil needs a positive number" : NULL;
    case OP_ABS:
        return __builtin_mul_overflow(a, a < 0 ? -1 : 1, result) ? "overflow" : NULL;
    case OP_MIN:
    case OP_MAX:
        *result = operation == OP_MIN ? MIN(a, b) : MAX(a, b);
        return NULL;
    case OP_OR:
    case OP_XOR:
    case OP_AND:
        *result = operation == OP_OR ? a | b : operation == OP_XOR ? a ^ b : a & b;
        return NULL;
    default:
        return divide(operation, a, b, result);
    }
}

static double apply_to_floats(Operation operation, double a, double b)
{
    static double (*const unary[OP_NUMBER])(double) = {
        [OP_ABS] = fabs, [OP_FLOOR] = floor, [OP_CEIL] = ceil, [OP_ROUND] = round, [OP_SQRT] = sqrt,
        [OP_SIN] = sin,  [OP_COS] = cos,     [OP_EXP] = exp,   [OP_LOG] = log};
    static double (*const binary[OP_NUMBER])(double, double) = {
        [OP_REMAINDER] = fmod, [OP_MIN] = fmin, [OP_MAX] = fmax, [OP_POW] = pow};
    switch (operation) {
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return a / b;
    case OP_FLOAT:
        return a;
    default:
        return unary[operation] ? unary[operation](a) : binary[operation](a, b);
    }
}

bool number_make_integer(Number *number)
{
    if (!number->is_float)
        return true;
    if (number->real != trunc(number->real) || fabs(number->real) >= 0x1p63)
        return false;
    number->integer = (gint64)number->real;
    number->is_float = false;
    return true;
}

static double as_float(const Number *number)
{
    return number->is_float ? number->real : (double)number->integer;
}

const char *number_apply(Operation operation, Number *a, const Number *b)
{
    const bool needs_integers =
        operation <= OP_RIGHT || (operation >= OP_CEIL_DIV && operation <= OP_LOG2_CEIL);
    a->has_point |= b->has_point;
    a->was_cut |= b->was_cut;
    if (needs_integers || (!a->is_float && !b->is_float && operation < OP_FLOOR)) {
        Number second = *b;
        if (!number_make_integer(a) || !number_make_integer(&second))
            return "this operation needs whole numbers; use floor, ceil or round";
        a->was_cut |= operation == OP_DIVIDE && a->has_point && second.integer > 0 &&
                      a->integer % second.integer != 0;
        return apply_to_integers(operation, a->integer, second.integer, &a->integer);
    }
    if ((operation == OP_DIVIDE || operation == OP_REMAINDER) && as_float(b) == 0)
        return "division by zero";
    a->real = apply_to_floats(operation, as_float(a), as_float(b));
    a->is_float = true;
    a->has_point = false;
    if (operation >= OP_FLOOR && operation <= OP_ROUND)
        number_make_integer(a);
    return isfinite(a->real) ? NULL : "the result is not a finite number";
}
