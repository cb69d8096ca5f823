// An answer without choices, in the forms that Moodle can judge. Moodle compares text letter by
// letter and numbers as doubles, where gpuquiz compares by meaning.
#pragma once

#include "judge/question.h"

typedef enum {
    TYPED_AS_TEXT,   // one box, and a list of spellings
    TYPED_AS_NUMBER, // one box, and a tolerance
    TYPED_IN_BOXES,  // a box for each value, as no list of spellings covers floats
} TypedForm;

TypedForm typed_form(const Question *question);
// What the student is to type, as Markdown. The caller frees it.
char *typed_instruction(const Question *question, TypedForm form);
// Ways to type the right answer; the usual one is first.
GPtrArray *typed_spellings(const Question *question);

typedef struct {
    char value[32], tolerance[32]; // the tolerance is empty where Moodle must compare text
} TypedNumber;

// One for each cell of the answer.
GArray *typed_numbers(const Question *question);
