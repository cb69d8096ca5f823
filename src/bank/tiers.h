// Reads how a code exercise is scored: its tiers, and the weights of its cases.
#pragma once

#include "bank/case.h"

// What a tier's name is not: the points that are left for a kernel that is merely right.
#define RIGHT_TIER "right"

void read_tiers(Reader *reader, Exercise *exercise);
// A case's weight, and each tier's budget in it. `override` may be NULL.
void read_case_scoring(Reader *reader, const cJSON *override, Case *test);
// What can be said only when all cases are known.
void check_scoring(Reader *reader, const Exercise *exercise, const GPtrArray *cases);

// -1 when there is none of that name.
int exercise_find_tier(const Exercise *exercise, const char *name);
double exercise_right_points(const Exercise *exercise);
