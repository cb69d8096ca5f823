// Runs one case of a graded kernel again, holding nothing back. For the instructor's eyes only.
#pragma once

#include "grade/score.h"
#include "judge/judge.h"

typedef struct {
    Result *result;      // of the whole exercise, but with only the one case and its findings
    GPtrArray *expected; // NamedValues: what the reference leaves in that case
    Verdict verdict;     // of the whole exercise
} Replay;

// `options` gives the device; the rest comes from the terms. With no `name`, the case that failed.
Replay *replay_case(const Bank *bank, const JudgeOptions *options, const Terms *terms,
                    const Result *graded, const char *name, GError **error);
void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)
