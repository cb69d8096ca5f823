// What `try` picked, and what came of it.
#pragma once

#include "report/page.h"
#include "study/trial/trial.h"

// The launch and the arguments, each marked as guessed or given.
void page_add_setup(Page *page, const Trial *trial);
// With `whole`, no buffer is cut short.
void page_add_trial_details(Page *page, const Trial *trial, bool whole);
// The first fault, and the guesses that it may come from.
void page_add_trial_verdict(Page *page, const Trial *trial);
void page_add_doubts(Page *page, const Trial *trial);
void page_add_build_errors(Page *page, const KernelFile *file);

void json_add_trial(cJSON *list, const Trial *trial);
