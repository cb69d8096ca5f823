// Lowers what touches memory, and works out what each access may touch.
#pragma once

#include "inspector/lower/builder.h"

// SPIR and NVPTX agree on this one.
enum { LOCAL_ADDRESS_SPACE = 3 };

typedef struct {
    LLVMValueRef pointer; // what the address is derived from
    Scalar address;
    guint32 alignment;
} Place;

// provenance.c: adds an access at the current site to the kernel.
Access *access_new(Builder *builder, AccessKind kind, LLVMValueRef pointer, guint64 size,
                   guint32 alignment);

// `count` scalars of one type, side by side.
GArray *row_of_parts(ScalarType type, guint32 count);
Value load_parts(Builder *builder, Place place, const GArray *parts);
void store_parts(Builder *builder, Place place, const GArray *parts, Value value);
// That the site's pointer operand gives.
Place operand_place(Builder *builder, unsigned index, guint32 alignment);
// `array` is the root of the pointer, or NULL for a vector.
void check_index(Builder *builder, Scalar index, guint64 length, LLVMValueRef array);

Value lower_load(Builder *builder);
void lower_store(Builder *builder);
// The site is an atomic, in any spelling.
Value lower_atomic(Builder *builder);
