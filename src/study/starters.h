// Lays out the starters in a work folder. No student's file is replaced without a copy.
#pragma once

#include "bank/exercise.h"
#include "study/work.h"

// Writes every starter of the student's course that the folder lacks, and counts them in `added`.
bool work_add_starters(const Work *work, const Bank *bank, guint *added, GError **error);
// Writes the starter unless the file is there.
bool work_lay_out(const Work *work, const Exercise *exercise, GError **error);
// A starter that nobody has touched is no attempt.
bool work_has_attempt(const Work *work, const Exercise *exercise);
// The student's work on it in another language than that of `path`, or NULL. The caller frees it.
char *work_other_attempt(const Work *work, const Exercise *exercise, const char *path);
// Whether a verdict on `path` is the student's standing on this exercise.
bool work_owns_kernel(const Work *work, const Exercise *exercise, const char *path);
// Brings the starter back. `copy` gets the path that now holds the attempt, if there was one.
bool work_restore_starter(const Work *work, const Exercise *exercise, char **copy, GError **error);
