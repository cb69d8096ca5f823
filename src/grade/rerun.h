// Joins a run of `grade` or `merge` to what its record already holds.
//
// An --out folder belongs to one assignment, and only grows. A student whom the run was not given
// is kept. One whom it was given is updated: work that comes from the same class or submission as
// before replaces all that came from there, and work from elsewhere, such as a folder of late work,
// replaces only the exercises that it has. Any other record just shows the latest run.
#pragma once

#include "grade/roster.h"
#include "grade/terms.h"

typedef struct {
    bool accumulates;           // the record is in an --out folder
    bool changes_assignment;    // the user allows other exercises than before
    const char *const *removed; // students to take out, or NULL
    const Roster *roster;       // for late penalties, or NULL
} RerunOptions;

typedef struct Rerun Rerun;

// Reads the record's students and their scores.
Rerun *rerun_open(Record *record, const RerunOptions *options, GError **error);
void rerun_free(Rerun *rerun);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rerun, rerun_free)

// The terms that this run continues, or NULL.
const Terms *rerun_earlier(const Rerun *rerun);
// Fails when the folder belongs to another assignment.
bool rerun_check(const Rerun *rerun, const Terms *terms, GError **error);
// Adds the kept students and work to the run's Submissions, and counts them in the terms.
bool rerun_combine(Rerun *rerun, Terms *terms, GPtrArray *submissions, GError **error);
// Within the caller's change of the record: saves it all, with each changed score in the terms.
// Unless `is_rejudged`, kept work still has its earlier verdicts.
void rerun_save(const Rerun *rerun, Terms *terms, const GPtrArray *submissions, bool is_rejudged);
