// One question as an item of QTI 1.2, in the shapes that Canvas itself exports and so can import.
#pragma once

#include "report/export/exam.h"

// How many items it takes to ask all of a question. Canvas has no question with several numerical
// boxes, so each such value is an item of its own.
guint qti_item_parts(const ExamQuestion *question);
void qti_add_item(GString *xml, const ExamQuiz *quiz, guint variant, guint part, double points);

// A name for what `text` describes. Canvas takes two things of one name for the same thing, even
// across imports. The caller frees it.
char *qti_identifier(const char *text);
