// One run of the grader, from the paths that it is given to a finished record.
#pragma once

#include "grade/assignment.h"
#include "grade/placement.h"
#include "grade/remembered.h"
#include "grade/rerun.h"
#include "grade/roster.h"
#include "grade/schedule.h"

typedef struct {
    const char *const *paths; // one class, or submissions; none to judge what the record holds
    bool is_class;
    AssignmentOptions assignment;
    Placement placement;
    JudgeOptions judging;
    bool seed_given;
    bool new_seed; // draw one even if the record has a finished run
    guint jobs, shard, shards;
    const char *folder; // the record's, or NULL
    RerunOptions rerun;
    const Remembered *remembered; // what the record is to remember, or NULL
    const Roster *roster;         // or NULL
    const char *metadata;         // Gradescope's file on the one submission, or NULL
    ProgressReport progress;
} GradingOptions;

Terms *grading_run(const Bank *bank, const GradingOptions *options, Record *record, GError **error);

// Fails when submissions would run unconfined or could read the bank, unless that is `allowed`.
bool insist_on_confinement(const Bank *bank, bool allowed, GError **error);
