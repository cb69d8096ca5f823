// An exercise as it is put to a student, and its explanation.
#pragma once

#include "judge/question.h"
#include "report/page.h"

// `question` is NULL for a code exercise.
void page_add_exercise(Page *page, const Exercise *exercise, const Question *question);
cJSON *exercise_json(const Exercise *exercise, const Question *question);

// `question` must be solved.
void page_add_explanation(Page *page, const Exercise *exercise, const Question *question);
cJSON *explanation_json(const Exercise *exercise, const Question *question);
