// An assignment's policy, applied to one student's total.
#pragma once

#include "grade/policy.h"
#include "grade/roster.h"

typedef struct {
    double penalty, bonus; // in points
    char *text;            // sentences that tell the student why, or NULL
    char *held;            // why the penalty cannot be worked out, for the instructor; or NULL
} Adjustment;

// `earned` is the sum of the exercises' scores. Sets `late` of the submission where the assignment
// or the roster knows better. `roster` may be NULL.
Adjustment adjustment_for(const Policy *policy, const Roster *roster, Submission *submission,
                          double earned);
void adjustment_clear(Adjustment *adjustment);

// Sentences on what of the policy has no effect on the record's first `count` students: a name that
// fits none of them, or a penalty where nothing says who was late.
GPtrArray *policy_warnings(const Policy *policy, const Roster *roster, Record *record, guint count);
