// One cell's value: reading it exactly, showing it, ordering it and comparing it. The `value_`
// functions take no struct: give them its cell_type.
#pragma once

#include "base/error.h"
#include "run/type.h"

typedef enum { SHOW_DEC, SHOW_HEX, SHOW_BIN, SHOW_CHAR } Show;
// Indexed by Show, and NULL-terminated.
extern const char *const show_names[];

// Any one of them that holds accepts a cell. All zero means equality.
typedef struct {
    double abs, rel;
    guint64 ulp;
} Tolerance;

// Decimal, 0x or 0b; for floats also "nan" and "inf". An integer is read exactly or refused.
bool value_parse(const char *text, Type type, guint64 *bits, GError **error);
bool value_from_integer(gint64 number, Type type, guint64 *bits, GError **error);
// Rounds to the nearest value of a floating type.
guint64 value_from_double(double number, Type type);
double value_to_double(guint64 bits, Type type);
// The bits as a 64-bit integer of the type's signedness.
guint64 value_extend(guint64 bits, Type type);
guint64 value_mask(Type type);

// Floats get the fewest digits that read back the same.
void value_append(GString *text, guint64 bits, Type type, Show show);
// The first `most` cells of a buffer, with vectors in parentheses and structs by field.
char *values_format(GBytes *data, Type type, Show show, size_t most);
// The same, with "unwritten" for each cell whose byte in `is_written` is 0.
char *values_format_written(GBytes *data, const guint8 *is_written, Type type, Show show,
                            size_t most);
// The field of a struct that holds this cell.
void field_append(GString *text, const void *data, Type type, Show show, size_t cell);

// A key that sorts as the values do. Neighbouring floats have neighbouring keys.
guint64 value_rank(guint64 bits, Type type);
// NaN matches only NaN, an infinity only itself, and 0 matches -0.
bool value_matches(guint64 got, guint64 wanted, Type type, const Tolerance *tolerance);
// The same for a cell of a buffer of any type.
bool cell_matches(guint64 got, guint64 wanted, Type type, size_t cell, const Tolerance *tolerance);
double cell_number(Type type, const void *data, size_t cell);

// A struct's tolerance is for its floats, and not for the ids and counts beside them.
static inline bool cell_is_exact(Type type, size_t cell)
{
    return type.layout && cell_type(type, cell).kind != NUMBER_FLOAT;
}
