// Lays out the starters in a work folder. No student's file is replaced without a copy.
#pragma once

#include "bank/exercise.h"
#include "study/work.h"

// Writes every starter that the folder lacks, and counts them in `added`.
bool work_add_starters(const Work *work, const Bank *bank, guint *added, GError **error);
// Writes the starter unless the file is there.
bool work_lay_out(const Work *work, const Exercise *exercise, GError **error);
// A starter that nobody has touched is no attempt.
bool work_has_attempt(const Work *work, const Exercise *exercise);
// Brings the starter back. `copy` gets the path that now holds the attempt, if there was one.
bool work_restore_starter(const Work *work, const Exercise *exercise, char **copy, GError **error);
