// Results as a student reads them.
#pragma once

#include "judge/result.h"
#include "report/page.h"

Style verdict_style(Verdict verdict);

// The verdict, why, and where it ran.
void page_add_result(Page *page, const Result *result);
// Its two parts. The verdict comes with its first cause, and the details have the rest.
void page_add_verdict(Page *page, const Result *result);
void page_add_details(Page *page, const Result *result);
// The same for a terminal that then shows a prompt. If not all fits, the verdict comes last.
void page_add_result_in_view(Page *page, const Result *result);
// One finding with its source lines. `file` and `source` may be NULL.
void page_add_finding(Page *page, const Finding *finding, const char *file, const char *source);
// The misconception that a wrong answer comes from, if it is known.
void page_add_mistake(Page *page, const Result *result);
// What the kernel printed, if anything.
void page_add_printed(Page *page, const char *printed);
// The line that closes several results.
void page_add_total(Page *page, const GPtrArray *results);

#define OUTPUTS_ONLY_WARNING "Outputs only: races, stray accesses and budgets were not checked."
