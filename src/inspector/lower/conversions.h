// Conversions between numbers, for casts and for the convert_ functions.
#pragma once

#include "inspector/lower/builder.h"
#include "inspector/machine/functions.h"

typedef struct {
    ScalarType to;
    bool from_signed, to_signed;
    bool saturates;
    Rounding rounding;
} Conversion;

Scalar convert(Builder *builder, Scalar number, Conversion conversion);
// The mode that a name such as "convert_int_rte" asks for.
Rounding rounding_in_name(const char *name, Rounding fallback);
// The same bits, cut into other scalars.
Value reinterpret(Builder *builder, Value value, LLVMTypeRef type);
