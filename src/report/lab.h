// Labs: what an exercise lets a plan do and what its tiers ask, and the tiers that a kernel has
// met.
#pragma once

#include "judge/result.h"
#include "report/page.h"

// Each adds nothing where there are no tiers and no plan. None tells of a hidden case.
void page_add_lab_rules(Page *page, const Exercise *exercise);
void json_add_lab_rules(cJSON *object, const Exercise *exercise);
void page_add_tiers(Page *page, const Result *result);
void json_add_tiers(cJSON *object, const Result *result);

// What a tier of this result has earned, in its points.
double tier_score(const Result *result, const TierResult *tier);
