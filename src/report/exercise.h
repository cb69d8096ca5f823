// An exercise as it is put to a student, its hints, and its explanation.
#pragma once

#include "judge/question.h"
#include "report/page.h"

// In all of these, `question` is NULL for a code exercise.

// The title and the prompt, and for a quiz all that it takes to answer.
void page_add_exercise(Page *page, const Exercise *exercise, const Question *question);
// A code exercise's starter, and how its first case launches it.
void page_add_starter(Page *page, const Exercise *exercise);
cJSON *exercise_json(const Exercise *exercise, const Question *question);

// The hints from number `first` to before `end`, counted from 0.
void page_add_hints(Page *page, const Exercise *exercise, const Question *question, guint first,
                    guint end);
cJSON *hints_json(const Exercise *exercise, const Question *question, guint count);

// What a solved question's kernels did, and the explanation.
void page_add_explanation(Page *page, const Exercise *exercise, const Question *question);
// A code exercise's reference solution.
void page_add_reference(Page *page, const Exercise *exercise);
cJSON *explanation_json(const Exercise *exercise, const Question *question);

// A text of the exercise, with the question's numbers filled in. The caller frees it.
char *expand_for(const Question *question, const char *text);
