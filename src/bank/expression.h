// Integer expressions over params, such as "round_up(n, wg)". Arithmetic is 64-bit and signed;
// overflow and division by zero are errors.
#pragma once

#include "base/error.h"

// Names to gint64 values.
typedef GHashTable Params;

Params *params_new(void);
Params *params_copy(Params *params);
void params_set(Params *params, const char *name, gint64 value);

typedef GArray Expression;

// With `indexed`, the name `i` stands for the index that is given to expression_value.
Expression *expression_parse(const char *text, Params *params, bool indexed, GError **error);
bool expression_value(const Expression *expression, gint64 index, gint64 *value, GError **error);
bool expression_evaluate(const char *text, Params *params, gint64 *value, GError **error);
