// Starts a new exercise from the files under templates/new, which already verify.
#pragma once

#include "bank/exercise.h"

// Makes the bank too if there is none at `root`. Never replaces a file. A NULL `title` is made from
// the id. Returns the paths of the exercise's files.
GPtrArray *scaffold_exercise(const char *root, const char *id, Kind kind,
                             const SourceLanguage *language, const char *title, GError **error);
