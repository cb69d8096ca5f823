// The options that an --out folder remembers, so that a later run need not repeat them.
#pragma once

#include "grade/record.h"

// An option, by its name on the command line, and its variable: one of the three. A table of them
// ends with a NULL name.
typedef struct {
    const char *name;
    char **text;
    GStrv *list;
    gboolean *flag;
} Remembered;

// Fills in each variable that is still empty, unless `forgotten` names it. That may be NULL.
bool remembered_restore(Record *record, const Remembered *options, const char *const *forgotten,
                        GError **error);
// With NULL `options`, what is remembered is worked out from the last run's terms.
void remembered_save(Record *record, const Remembered *options);
