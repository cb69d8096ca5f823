// OpenCL C's scalar and vector types, and how their values lie in a buffer.
//
// A *cell* is one scalar: an `int4` buffer of 10 elements has 40 cells. A `float3` has 3 cells
// and the room of 4; its padding is no cell. A cell's *bits* are its bytes, zero-extended.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { NUMBER_SIGNED, NUMBER_UNSIGNED, NUMBER_FLOAT } NumberKind;

typedef struct {
    guint8 kind;  // a NumberKind
    guint8 bytes; // of one cell
    guint8 lanes;
} Type;

enum { TYPE_LARGEST = 128 };

// NULL-terminated.
extern const char *const scalar_names[];

bool type_parse(const char *name, Type *type);
// Interned, so never freed.
const char *type_name(Type type);
size_t type_size(Type type);

// What an unwritten cell holds: far from the values that exercises compute.
guint64 type_poison(Type type);

// The index of a cell among the scalars in memory, which include padding.
static inline size_t cell_slot(Type type, size_t cell)
{
    return type.lanes == 3 ? cell + cell / 3 : cell;
}

static inline guint64 cell_get(Type type, const void *data, size_t cell)
{
    const size_t slot = cell_slot(type, cell);
    switch (type.bytes) {
    case 1:
        return ((const guint8 *)data)[slot];
    case 2:
        return ((const guint16 *)data)[slot];
    case 4:
        return ((const guint32 *)data)[slot];
    default:
        return ((const guint64 *)data)[slot];
    }
}

static inline void cell_set(Type type, void *data, size_t cell, guint64 bits)
{
    const size_t slot = cell_slot(type, cell);
    switch (type.bytes) {
    case 1:
        ((guint8 *)data)[slot] = (guint8)bits;
        break;
    case 2:
        ((guint16 *)data)[slot] = (guint16)bits;
        break;
    case 4:
        ((guint32 *)data)[slot] = (guint32)bits;
        break;
    default:
        ((guint64 *)data)[slot] = bits;
    }
}
