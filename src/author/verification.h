// What came of verifying one exercise, and how the checks add to it.
#pragma once

#include "judge/judge.h"
#include "judge/result.h"

typedef struct {
    char *path;
    Verdict verdict;
} KernelVerdict;

typedef struct {
    char *id;
    GPtrArray *faults;   // text; the bank is wrong
    GPtrArray *troubles; // text; this machine could not tell
    GPtrArray *warnings; // text
    // Text: a key rests on the last bit of an inexact operation. That is a fault, but it does not
    // keep an exercise from being handed out, since no student is failed for it.
    GPtrArray *imprecisions;
    GArray *kernels; // KernelVerdict, for each kernel that was judged
    char *answer;    // a quiz's, from the machine
} Verification;

Verification *verification_new(const char *id);
void verification_free(Verification *verification);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verification, verification_free)

bool verification_is_ok(const Verification *verification);

void add_lines(GPtrArray *list, const char *messages);
// Adds a message after the file, line and JSON path of `node`, which is in one of the exercise's
// two files. NULL stands for the whole definition.
void add_message_at(GPtrArray *list, const Exercise *exercise, const cJSON *node,
                    const char *format, ...) G_GNUC_PRINTF(4, 5);
// As a fault or a trouble, by its code.
void verification_add_error(Verification *verification, const GError *error);
