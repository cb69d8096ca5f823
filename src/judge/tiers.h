// Scores a right kernel in tiers. Each tier starts as met. A case that is over its budget, or a
// time that is too long, takes it away; and what cannot be measured here is said to be so.
#pragma once

#include "judge/gather.h"
#include "judge/key.h"
#include "judge/result.h"

// Lists the exercise's tiers in the result, all out of reach.
void tiers_open(Result *result, const Exercise *exercise);
// Sets a case's counts against each tier's budget.
void tiers_measure_case(Result *result, const CaseRuns *runs);
// Whether tiers_conclude would run kernels against the clock.
bool tiers_will_time(const Result *result, const AnswerKey *key);
// Decides each tier, and gives the result its score.
void tiers_conclude(Result *result, AnswerKey *key);
