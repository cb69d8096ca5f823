// Proves an exercise right: its definition, its key, and every kernel that comes with it.
#pragma once

#include "judge/judge.h"

typedef struct {
    char *path;
    Verdict verdict;
} KernelVerdict;

typedef struct {
    char *id;
    GPtrArray *faults;   // text; the bank is wrong
    GPtrArray *troubles; // text; this machine could not tell
    GPtrArray *warnings; // text
    GArray *kernels;     // KernelVerdict, for each kernel that was judged
    char *answer;        // a quiz's, from the machine
} Verification;

// The judge should reveal hidden cases. Safe to call from several threads.
Verification *verify_exercise(const Judge *judge, const Bank *bank, const char *id);
void verification_free(Verification *verification);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verification, verification_free)
