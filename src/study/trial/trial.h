// A *trial* runs a kernel that has no exercise under the inspector, alone or beside another. It
// tries the set-ups that the kernel hints at, and keeps the likeliest. Where the kernel has a
// fault, its notes say which guesses that may rest on.
#pragma once

#include "judge/gather.h"
#include "study/trial/kernel_file.h"

// One kernel's part.
typedef struct {
    const KernelFile *file;
    const KernelOutline *kernel;
    Exercise *exercise;
    GPtrArray *cases, *starts; // there is one case
    CaseRuns runs;
    Result *result;
} TrialRun;

typedef struct {
    Setup *setup;
    TrialRun runs[MOST_ENTRANTS];
    guint count;
    bool depends_on_order;
    Mismatch mismatch;  // of the first kernel with the second; without findings when they agree
    GPtrArray *doubts;  // text: the guesses that a fault may come from
    GPtrArray *remarks; // text
} Trial;

// The kernel of this file.
typedef struct {
    const KernelFile *file;
    const KernelOutline *kernel;
} TrialKernel;

// `kernels` has one, or two to compare. All that is passed must outlive the trial.
Trial *trial_run(const Judge *judge, const TrialKernel *kernels, guint count, const Wishes *wishes,
                 GError **error);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

// The first fault of either kernel, or `wrong-output` when they differ.
Verdict trial_verdict(const Trial *trial);
// Why the trial would not verify as an exercise, or NULL.
const char *trial_obstacle(const Trial *trial);
// The definition that a run was made from.
cJSON *trial_definition(const Setup *setup, const TrialRun *run, guint index);

// doubts.c: says which guesses a fault may come from. `clean` is a trial with other sizes that has
// no fault, or NULL.
void trial_add_doubts(Trial *trial, const Trial *clean);
