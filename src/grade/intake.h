// Takes in a class or single submissions: finds each student's work, and names what is left over.
#pragma once

#include "grade/match.h"
#include "grade/placement.h"
#include "grade/roster.h"

typedef struct {
    const Bank *bank;
    Record *record;         // gets the kernels, in TABLE_FILES
    const char *own_folder; // the record's, which is nobody's work; or NULL
    const Roster *roster;   // the sheet's, or NULL
    Placement placement;
} IntakeOptions;

// Submissions: a class's sorted by name, others as given. With terms->is_class there is one path.
// Fills in the terms' layout, strays, class size and class digest.
GPtrArray *intake_submissions(const char *const *paths, const IntakeOptions *options, Terms *terms,
                              GError **error);

// answers.c: replaces the pieces for the two JSON files by a piece for each answer in them.
void intake_answers(Submission *submission, const Matcher *matcher, const Terms *terms,
                    Record *record);
// answers.c: notes who lacks a student.json, and who shares one with another student.
void intake_check_variants(const GPtrArray *submissions, const Terms *terms);
