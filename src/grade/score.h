// One student's scores: the record's verdicts, under the assignment's points and the overrides.
#pragma once

#include "grade/override.h"
#include "grade/terms.h"
#include "judge/result.h"

typedef struct {
    Submission *submission;
    GPtrArray *results; // one for each item
    GPtrArray *overrides;
    double score, max_score;
    bool is_complete; // no result awaits regrading
} Scored;

// Takes the submission.
Scored *scored_new(Record *record, const Terms *terms, Submission *submission);
// One at a time, so that a class of any size takes the same memory.
Scored *scored_load(Record *record, const Terms *terms, guint position);
void scored_free(Scored *scored);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scored, scored_free)

const Result *scored_result(const Scored *scored, guint index);
// Whether it is `error` or `unsupported`, with no override.
bool scored_awaits_regrading(const Scored *scored, const Result *result);
// Whether it passed, or an override gives it all its points.
bool scored_is_full(const Scored *scored, const Result *result);

// To two decimals.
double score_round(double score);
// Prints any score exactly.
#define SCORE "%.10g"
