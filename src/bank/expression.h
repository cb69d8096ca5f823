// Expressions over params, such as "round_up(n, wg)" or "sin(i * 0.1)".
//
// As in C, an operation on two integers gives an integer, and any other gives a float. Integers are
// 64-bit and signed, and floats are doubles. Overflow and division by zero are errors.
//
// JSON does not tell 2.0 from 2, so a whole number that is written with a point is an integer,
// unless the same expression has a float in it.
#pragma once

#include "base/error.h"
#include "run/type.h"

typedef struct {
    gint64 integer;
    double real;
    bool is_float;  // the value is `real`
    bool has_point; // an integer that comes from one written as 2.0
    bool was_cut;   // dividing such an integer dropped a remainder on the way to it
} Number;

// Names to Numbers.
typedef GHashTable Params;

Params *params_new(void);
Params *params_copy(Params *params);
void params_set(Params *params, const char *name, gint64 value);
void params_set_number(Params *params, const char *name, Number value);

typedef GArray Expression;

// With `indexed`, the name `i` stands for the index that is given to expression_value.
Expression *expression_parse(const char *text, Params *params, bool indexed, GError **error);
bool expression_value(const Expression *expression, gint64 index, Number *value, GError **error);
bool expression_number(const char *text, Params *params, Number *value, GError **error);
// Fails unless the value is whole.
bool expression_evaluate(const char *text, Params *params, gint64 *value, GError **error);

// As a cell of a scalar type. Only a whole number fits an integer type.
bool number_to_cell(Number number, Type type, guint64 *bits, GError **error);
// With the fewest digits that read back the same. The caller frees it.
char *number_format(Number number);
