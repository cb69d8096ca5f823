// An answer without choices, in the forms that Moodle and Canvas can judge. They compare text
// letter by letter and numbers as doubles, where gpuquiz compares by meaning.
#pragma once

#include "judge/question.h"

typedef enum {
    TYPED_AS_TEXT,   // one box, and a list of spellings
    TYPED_AS_NUMBER, // one box, and a tolerance
    TYPED_IN_BOXES,  // a box for each value, as no list of spellings covers floats
} TypedForm;

TypedForm typed_form(const Question *question);
bool typed_has_tolerance(const Question *question);
// Whether it asks for characters, and has both capitals and small letters in its buffers.
bool typed_case_matters(const Question *question);
// What the student is to give, as Markdown: "the value of `out`, in decimal". The caller frees it.
char *typed_request(const Question *question, TypedForm form, Show show);
// Ways to type the right answer; the usual one is first.
GPtrArray *typed_spellings(const Question *question, Show show);

typedef struct {
    char value[32], tolerance[32]; // the tolerance is empty where the value is compared as text
} TypedNumber;

// One for each cell of the answer.
GArray *typed_numbers(const Question *question);
