// Scalar, vector and struct types, and how their values lie in a buffer.
//
// A *cell* is one scalar: an `int4` buffer of 10 elements has 40 cells, and a struct of a `float3`
// and an `int` has 4 to an element. Padding is no cell. A cell's *bits* are its bytes,
// zero-extended.
//
// The languages place cells differently. In OpenCL C a `float3` has the room of 4 floats and a
// vector is aligned to its size. In CUDA a `float3` is packed, and nothing is aligned to more than
// 16 bytes. A type's *ABI* says which rules hold for it.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { NUMBER_SIGNED, NUMBER_UNSIGNED, NUMBER_FLOAT, NUMBER_STRUCT } NumberKind;
typedef enum { ABI_OPENCL, ABI_CUDA, ABI_COUNT } Abi;

enum { NAME_SIZE = 64, MOST_FIELDS = 64, MOST_STRUCT_CELLS = 255 };

// A scalar, a vector or an array of them. A struct within a struct is listed as its own fields.
typedef struct {
    char name[NAME_SIZE]; // such as "mass" or "box.low"
    guint8 first, cells;
} Field;

typedef struct {
    guint8 kind, bytes;
    guint16 offset[ABI_COUNT];
} StructCell;

// It holds no pointer, so that it can be sent and hashed as it is.
typedef struct {
    char name[NAME_SIZE];
    guint16 size[ABI_COUNT], alignment[ABI_COUNT];
    guint8 field_count, cell_count;
    Field fields[MOST_FIELDS];
    StructCell cells[MOST_STRUCT_CELLS];
} StructLayout;

typedef struct {
    guint8 kind;                // a NumberKind
    guint8 bytes;               // of one cell; 0 for a struct
    guint8 lanes;               // the cells of one element
    guint8 abi;                 // an Abi
    const StructLayout *layout; // of a struct, and never freed; else NULL
} Type;

// Of a value that is passed as an argument.
enum { TYPE_LARGEST = 128 };

// NULL-terminated.
extern const char *const scalar_names[];

// Knows scalars and vectors.
bool type_parse(const char *name, Type *type);
// Interned, so never freed.
const char *type_name(Type type);
size_t type_size(Type type);
bool type_has_floats(Type type);
// Whether their cells have one width, and are both floats or both integers.
bool types_alike(Type a, Type b);
// Whether this byte of a buffer belongs to no cell.
bool type_is_padding(Type type, size_t offset);
// The same elements as another language lays them out.
GBytes *type_repack(Type from, Abi to, GBytes *elements);

// What an unwritten cell of a scalar type holds: far from the values that exercises compute.
guint64 type_poison(Type type);

// struct_type.c: appends a member to a layout that starts as zeros. `length` is 0 unless it is an
// array. False when the struct or a name grows beyond the limits.
bool struct_add_member(StructLayout *layout, const char *name, Type type, guint length);
// struct_type.c: the type of a layout that has all its members. Equal layouts give one pointer.
Type struct_type(const StructLayout *layout);
// struct_type.c: the field that holds this cell of a buffer.
const Field *struct_field(Type type, size_t cell);

// The scalar type of a buffer's cell.
static inline Type cell_type(Type type, size_t cell)
{
    if (!type.layout)
        return (Type){type.kind, type.bytes, 1};
    const StructCell *member = &type.layout->cells[cell % type.lanes];
    return (Type){member->kind, member->bytes, 1};
}

// In bytes, from the start of the buffer.
static inline size_t cell_offset(Type type, size_t cell)
{
    if (!type.layout)
        return (type.lanes == 3 && type.abi == ABI_OPENCL ? cell + cell / 3 : cell) * type.bytes;
    return cell / type.lanes * type.layout->size[type.abi] +
           type.layout->cells[cell % type.lanes].offset[type.abi];
}

static inline guint64 cell_get(Type type, const void *data, size_t cell)
{
    const void *place = (const char *)data + cell_offset(type, cell);
    switch (cell_type(type, cell).bytes) {
    case 1:
        return *(const guint8 *)place;
    case 2:
        return *(const guint16 *)place;
    case 4:
        return *(const guint32 *)place;
    default:
        return *(const guint64 *)place;
    }
}

static inline void cell_set(Type type, void *data, size_t cell, guint64 bits)
{
    void *place = (char *)data + cell_offset(type, cell);
    switch (cell_type(type, cell).bytes) {
    case 1:
        *(guint8 *)place = (guint8)bits;
        break;
    case 2:
        *(guint16 *)place = (guint16)bits;
        break;
    case 4:
        *(guint32 *)place = (guint32)bits;
        break;
    default:
        *(guint64 *)place = bits;
    }
}
