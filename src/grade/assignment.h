// Chooses the exercises to grade, and their points.
#pragma once

#include "bank/exercise.h"
#include "grade/terms.h"

typedef struct {
    const char *file;         // or NULL
    const char *const *names; // ids and topics, perhaps several to a string; NULL for all
    bool partial;
    const Terms *earlier; // with no file and no names, its items are taken in place of all
    bool drops_partial;   // from those items
    const SourceLanguage *language; // required of every kernel, whatever the file says; or NULL
} AssignmentOptions;

// Fills in the terms' title, items and bank. Returns each item's Exercise.
GPtrArray *assignment_read(const Bank *bank, const AssignmentOptions *options, Terms *terms,
                           GError **error);
