// The built-in functions that are computed one lane at a time, from two tables. Floats go through
// libm as doubles and are rounded once, which is as exact as any device.
#pragma once

#include "inspector/program.h"

typedef struct {
    const char *name;
    double (*unary)(double);
    double (*binary)(double, double);
    bool is_inexact;        // the specification allows an error
    float (*single)(float); // where libm's form for floats is as exact, and faster
} RealFunction;

__extension__ typedef __int128 Wide;

typedef struct {
    Wide a, b, c; // the arguments
    Wide lowest, highest;
    unsigned bits;
} Integers;

typedef struct {
    const char *name;
    Wide (*compute)(const Integers *given);
} IntegerFunction;

// NULL for another name. "native_sin" and "half_sin" are "sin", and "frexp.2" is what frexp stores.
const RealFunction *real_function(const char *name);
const IntegerFunction *integer_function(const char *name);

typedef enum { ROUND_NEAREST, ROUND_TO_ZERO, ROUND_UP, ROUND_DOWN } Rounding;

// The detail of the three handlers below.
typedef struct {
    const RealFunction *real;
    const IntegerFunction *integer;
    ScalarType result, inputs[3];
    bool is_signed, result_is_signed;
    Rounding rounding;
} FunctionCall;

Handler run_real_function, run_integer_function;
// From or to a float, of any width. An integer result saturates.
Handler run_conversion;

double real_from_bits(guint64 bits, ScalarType type);
guint64 real_to_bits(long double number, ScalarType type, Rounding rounding);

static inline gint64 sign_extend(guint64 bits, unsigned width)
{
    return (gint64)(bits << (64 - width)) >> (64 - width);
}

static inline guint64 low_bits(unsigned width)
{
    return G_MAXUINT64 >> (64 - width) % 64;
}
