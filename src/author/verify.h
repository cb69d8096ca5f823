// Proves a bank right: its definitions, its keys, and every kernel that comes with them.
#pragma once

#include "author/verification.h"
#include "judge/question.h"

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
// It adds to `outlines` the question_outline of each variant that it solves.
void verify_quiz(Verification *verification, const Judge *judge, const Exercise *exercise,
                 GPtrArray *outlines);

// verify_tiers.c: for kernels that have passed. The second goes by the name of the result's file.
void verify_reference_tiers(Verification *verification, const Exercise *exercise,
                            const Result *result);
void verify_named_tiers(Verification *verification, const Exercise *exercise, const Result *result);

// verify_forms.c: warns of OpenCL's names in the prose that another language's readers see.
void verify_terms(Verification *verification, const Exercise *exercise);
void verify_forms_are_whole(Verification *verification, const Exercise *exercise);
// A solved question's answer and choices, as text. The caller frees it.
char *question_outline(const Question *question);
// Compares the outlines of one form of a quiz with those of its first form.
void verify_same_answers(Verification *verification, const Exercise *exercise, const GPtrArray *own,
                         const GPtrArray *first);
