// Proves a bank right: its definitions, its keys, and every kernel that comes with them.
#pragma once

#include "author/verification.h"

// The judge should reveal hidden cases. Judges up to `jobs` kernels at a time, and is itself safe
// to call from several threads.
Verification *verify_exercise(const Judge *judge, const Bank *bank, const char *id, guint jobs);

// Loads an exercise that is to be handed out, or fails with its faults. It leaves out the other
// right and the known wrong kernels, which no student's verdict depends on.
Exercise *exercise_load_verified(const Judge *judge, const Bank *bank, const char *id,
                                 GError **error);

// verify_files.c: the faults that belong to no one exercise, as text.
GPtrArray *verify_bank_files(const Bank *bank);

// Refuses a published copy, which has nothing to verify and must not give its answers away.
bool bank_check_is_full(const Bank *bank, GError **error);

// The two halves of verify_exercise, each in the file of its name.
void verify_code(Verification *verification, const Judge *judge, const Exercise *exercise,
                 guint jobs, bool with_examples);
void verify_quiz(Verification *verification, const Judge *judge, const Exercise *exercise);
