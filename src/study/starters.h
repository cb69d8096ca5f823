// Makes a work folder and lays out its starters. No student's file is replaced without a copy.
#pragma once

#include "bank/exercise.h"
#include "study/work.h"

// Makes `folder` a work folder of this bank, or brings one up to date: it gets the starters that
// it lacks, counted in `added`. With no `student` it keeps its id, or draws one.
Work *work_init(const char *folder, const Bank *bank, const char *student, guint *added,
                GError **error);
// Whether it was made from this bank.
bool work_is_of_bank(const Work *work, const Bank *bank);
// Whether `path` is its file for this exercise, and so counts as progress.
bool work_owns_kernel(const Work *work, const char *id, const char *path);

// The work folder that was last made or studied in, or NULL. The caller frees it.
char *work_last_folder(void);
void work_remember_folder(const Work *work);

// Writes the starter unless the file is there.
bool work_lay_out(const Work *work, const Exercise *exercise, GError **error);
// A starter that nobody has touched is no attempt.
bool work_has_attempt(const Work *work, const Exercise *exercise);
// Brings the starter back. `copy` gets the path that now holds the attempt, if there was one.
bool work_restore_starter(const Work *work, const Exercise *exercise, char **copy, GError **error);
