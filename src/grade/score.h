// One student's scores: the record's verdicts, under the assignment's points and the overrides.
#pragma once

#include "grade/adjustment.h"
#include "grade/override.h"
#include "grade/terms.h"
#include "judge/result.h"

typedef struct {
    Submission *submission;
    GPtrArray *results; // one for each item
    GPtrArray *overrides;
    double score, max_score;
    Adjustment adjustment; // already part of the score
    double *earned;        // for each item, its score without any override
    bool is_complete;      // no result is held, or awaits regrading
    const Terms *terms;
} Scored;

// Takes the submission. `roster` may be NULL.
Scored *scored_new(Record *record, const Terms *terms, const Roster *roster,
                   Submission *submission);
// One at a time, so that a class of any size takes the same memory.
Scored *scored_load(Record *record, const Terms *terms, const Roster *roster, guint position);
void scored_free(Scored *scored);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scored, scored_free)

const Result *scored_result(const Scored *scored, guint index);
// Whether it has no score yet: it is held, `error` or `unsupported`, and has no override.
bool scored_is_pending(const Scored *scored, const Result *result);
// Why the work could not be read or placed, or NULL. Such a result has the verdict `error`.
const char *scored_held(const Scored *scored, const Result *result);
// The verdict's name, or "held".
const char *scored_outcome(const Scored *scored, const Result *result);
// Whether an override gives that item less than the work earns.
bool scored_is_lowered(const Scored *scored, guint index);
// Whether it passed, or an override gives it all its points.
bool scored_is_full(const Scored *scored, const Result *result);

// Prints any score exactly.
#define SCORE "%.10g"
