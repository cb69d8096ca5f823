// What a code exercise allows: its budgets, its tolerances, and the ranges of what may be tuned.
#pragma once

#include "bank/exercise.h"
#include "report/page.h"

// Both tell only of the visible cases.
void page_add_allowances(Page *page, const Exercise *exercise);
void json_add_allowances(cJSON *root, const Exercise *exercise);
