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
    guint verdicts[VERDICT_COUNT];
    double score_sum;
} ItemTally;

typedef struct {
    char *name, *id, *why;
    Verdict verdict;
} Regrade;

typedef struct {
    GArray *scores; // double: of the complete submissions, ascending
    double mean, median, max_score;
    ItemTally *items;
    GPtrArray *mistakes; // Mistake, the commonest first
    GPtrArray *regrades; // Regrade
    guint late;
    bool all_full;
} Tally;

Tally *tally_new(Record *record, const Terms *terms);
void tally_free(Tally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)
