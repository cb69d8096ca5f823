// A class in figures: its scores, its verdicts by exercise, and its commonest mistakes.
#pragma once

#include "grade/score.h"

// Work on one exercise that failed in the same way, whatever the numbers in the message.
typedef struct {
    guint item, count;
    Verdict verdict;
    char *example;
} Mistake;

typedef struct {
    guint verdicts[VERDICT_COUNT], held; // held work has no verdict
    double score_sum;
} ItemTally;

// One student's work on one exercise, which the instructor should look at.
typedef struct {
    char *name, *id, *why;
    Verdict verdict;
} Notice;

typedef struct {
    GArray *scores; // double: of the complete submissions, ascending
    double mean, median, max_score;
    ItemTally *items;
    GPtrArray *mistakes; // Mistake, the commonest first
    // Notices: work that the machine could not judge, held work, and overrides that lower a score.
    GPtrArray *regrades, *held, *lowered;
    GPtrArray *warnings; // see policy_warnings
    guint late;
    bool all_full;
} Tally;

Tally *tally_new(Record *record, const Terms *terms, const Roster *roster);
void tally_free(Tally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)
