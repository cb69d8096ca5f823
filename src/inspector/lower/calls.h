// Lowers calls of built-in functions, from tables that each cover one family.
#pragma once

#include "inspector/lower/builder.h"

typedef struct {
    const char *name; // without its mangling, and an intrinsic's without its types
    int variant;      // from the table's row
    unsigned argument_count;
    bool is_signed;  // its first parameter
    ScalarType type; // of the result's components
    guint32 components;
} Call;

// A row has one of the two ways. A table ends with a row of zeros.
typedef struct {
    const char *names; // with spaces between them; one that ends in '*' is a prefix
    Value (*whole)(Builder *builder, const Call *call);
    // Once for each component. A scalar argument stands for all of them.
    Scalar (*by_component)(Builder *builder, const Call *call, const Scalar arguments[3]);
    int variant;
} Builtin;

extern const Builtin number_builtins[], vector_builtins[], memory_builtins[], group_builtins[],
    cuda_builtins[];

Value lower_call(Builder *builder);

// numbers.c: calls a function of machine/functions.c.
Scalar call_real_function(Builder *builder, const char *name, ScalarType result, Value arguments);
Scalar call_integer_function(Builder *builder, const Call *call, const Scalar arguments[3]);
Scalar first_argument(Builder *builder, const Call *call, const Scalar x[3]);
Scalar top_bit(Builder *builder, Scalar number);
// groups.c: the variant is the WarpOperation.
Value warp_call(Builder *builder, const Call *call);
// instructions.c
Scalar compare_reals(Builder *builder, LLVMRealPredicate predicate, Scalar a, Scalar b);
// The argument `index` of the site as a number of 64 bits.
Scalar long_argument(Builder *builder, unsigned index);
