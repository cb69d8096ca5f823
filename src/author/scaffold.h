// Starts a new exercise from the files under templates/new, which already verify.
#pragma once

#include "bank/exercise.h"

// Makes the bank too if there is none at `root`. Never replaces a file. A NULL `title` is made from
// the id. Returns the paths of the exercise's files.
GPtrArray *scaffold_exercise(const char *root, const char *id, Kind kind,
                             const SourceLanguage *language, const char *title, GError **error);
// The same from a kernel that works, which becomes the reference, and the definition that runs it.
GPtrArray *scaffold_from_kernel(const char *root, const char *id, const cJSON *definition,
                                const Source *reference, const char *starter, GError **error);
