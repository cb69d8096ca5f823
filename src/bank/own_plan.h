// A submission's own plan: its params, defines, scratch buffers and launches, in the words of a
// definition. docs/labs.md describes it.
//
// The plan comes from a student, so it is read against a *view* of each case. The view holds only
// the params that the exercise lists, and only the buffers that the exercise's own launches name.
// What comes of it replaces the case's launches and nothing else: the case keeps its buffers, with
// their starts and roles, its checker and its budgets.
#pragma once

#include "bank/case.h"

enum { MOST_SCRATCH_BUFFERS = 16 };

struct OwnPlan {
    GArray *scratch; // BufferSpec; in the main plan they follow the case's buffers
    GArray *ends;    // guint: for each of the case's buffers, which bears its name after the swaps
    GArray *faults;  // Finding: why the plan cannot run in this case
};

void own_plan_free(OwnPlan *own);

// Checks a definition's "own_plan".
void read_plan_rules(Reader *reader, Exercise *exercise);
// Works out its limits for one case, whose buffers have been read. `override` may be NULL.
void read_plan_limits(Reader *reader, const cJSON *override, Case *test);
// The names of the buffers that a plan may use. They belong to the exercise.
GPtrArray *own_plan_buffer_names(const Exercise *exercise);

// Gives each case the plan that `source` holds, if it has one and the exercise takes one. False,
// with findings, when the plan is at fault whatever the case.
bool own_plan_apply(const Exercise *exercise, const char *source, GPtrArray *cases,
                    GArray *findings);
// NULL unless the case has a plan of a submission's that cannot run in it.
const GArray *own_plan_faults(const Case *test);
