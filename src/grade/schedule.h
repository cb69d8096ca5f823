// Judges, on every core, the work that the record has no verdict for.
#pragma once

#include "grade/submission.h"
#include "grade/terms.h"
#include "judge/judge.h"

// Called by one thread at a time: before the first piece is judged, and after each.
typedef void (*ProgressReport)(guint done, guint total);

typedef struct {
    const Judge *judge;
    Terms *terms;               // gets the number judged
    const GPtrArray *exercises; // one for each item
    Record *record;
    guint jobs;
    ProgressReport progress;
} Workload;

// Gives each piece its key, and the record a verdict for each key. Fails when the bank is at
// fault or the record cannot be written, but never for a submission.
bool schedule_run(const Workload *schedule, const GPtrArray *submissions, GError **error);
